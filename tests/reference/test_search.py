"""The rules are found by the words that people type."""

import pytest

from rules.sixten import reference as sixten
from rules.step import reference as step
from rules.step.tables import DEFAULTS

SEARCHES = {"sixten": sixten.search, "step": lambda query: step.search(DEFAULTS, query)}

FIRST = {
    "sixten": {
        "healing": "Healing",
        "how do I heal?": "Healing",
        "climbing": "Climb",
        "falling": "Falling",
        "fall damage": "Falling",
        "experience points": "Experience",
        "level up": "Experience",
        "initiative": "A round of Battle",
        "sneaking": "Stealth",
        "dying": "At zero",
        "grappling": "Maneuvers",
        "manoeuvres": "Maneuvers",
        "perception": "Observation",
        "fumble": "Collisions",
        "NPCs": "Traits and Flaws",
        "encumbrance": "Athletic capacities",
        "collis": "Collisions",
    },
    "step": {
        "healing": "Rest and healing",
        "climbing": "Climbing, swimming and other Skills",
        "falling": "Fire, falls and other hazards",
        "experience points": "Advancement",
        "initiative": "The order of a round",
        "defense": "Defending",
        "parried": "Defending",
        "fumbles": "Botches",
        "exploding dice": "Criticals",
        "dying": "Damage and Toughness",
        "fear": "Will tests",
    },
}


def titles(game, query):
    return [article.title for article in SEARCHES[game](query)]


@pytest.mark.parametrize("game", FIRST)
def test_a_topic_leads_to_its_article(game):
    found = {query: next(iter(titles(game, query)), None) for query in FIRST[game]}
    assert found == FIRST[game]


@pytest.mark.parametrize("game", FIRST)
def test_the_usual_questions_of_a_table_all_find_something(game):
    asked = """swimming drowning jumping running dodging shooting resting sleeping hiding stunned
        armour damage death combat surprise movement hitpoints skills dice unconscious"""
    assert [query for query in asked.split() if not titles(game, query)] == []


@pytest.mark.parametrize("mark", ["'", "’", "‘", "ʼ", "`", "´", "′", "＇", ""])
def test_any_apostrophe_will_do(mark):
    assert titles("sixten", f"pain{mark}s swift") == ["Pain’s Swift Lesson"]


@pytest.mark.parametrize("mark", ["-", "‑", "–", "—", "−", " ", "\u00a0", "\t", ",", "/", "_"])
def test_anything_can_stand_between_words(mark):
    assert titles("sixten", f"first{mark}aid")[0] == "First aid"
    assert "Weapons" in titles("step", f"two{mark}handed")


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("-1d6", "Persuasion"),
        ("1-3", "Preen"),
        ("3/8", "Sets"),
        ("5 x Action", "Thresholds"),
        ("5*Action", "Thresholds"),
        ("„first aid“", "First aid"),
    ],
)
def test_figures_and_quotes_are_found_as_a_keyboard_writes_them(typed, title):
    assert title in titles("sixten", typed)


def test_a_set_is_not_taken_for_two_numbers():
    assert titles("sixten", "3/8") == ["Sets"]


def test_every_keyword_belongs_to_an_article():
    assert sixten.keywords().keys() <= {each.slug for each in sixten.articles()}
    assert step.keywords().keys() <= {each.slug for each in step.articles(DEFAULTS)}


def test_the_campaigns_search_finds_the_same(table):
    assert "Experience Rules" in table.ana.reads("search", q="experience points")
