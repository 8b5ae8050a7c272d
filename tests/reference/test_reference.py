import re

import pytest

from rules.sixten import reference
from rules.sixten.gifts import Gift
from rules.sixten.herbs import Herb
from rules.sixten.moods import Mood
from rules.sixten.skills import Skill
from tests.rules.rollers import Rolled, adept
from tests.table import text_of


def titles(query):
    return [article.title for article in reference.search(query)]


def test_everything_has_its_article():
    slugs = [article.slug for article in reference.articles()]
    assert len(slugs) == len(set(slugs))
    for kind in (Skill, Gift, Mood, Herb):
        assert {f"{kind.__name__.lower()}-{each}" for each in kind} <= set(slugs)


def test_every_link_from_a_sheet_lands_on_an_article(table):
    ash = table.pc("Ash", table.ana, gifts=(Gift.RED_MIST,))
    links = set(re.findall(r'/rules/#([\w-]+)"', table.ana.get("character", ash).content.decode()))
    assert len(links) == len(Skill) + 2
    assert links <= set(re.findall(r'id="([\w-]+)"', table.ana.get("rules").content.decode()))


@pytest.mark.parametrize(
    ("query", "first"), [("FIRST aid", "First aid"), ("pain's swift", "Pain’s Swift Lesson")]
)
def test_search_ignores_case_and_punctuation_and_puts_titles_first(query, first):
    assert titles(query)[0] == first


def test_house_rulings_are_marked_and_need_no_campaign(client):
    assert "Collisions" in titles("house")
    assert "House A Skill stops at 10" in text_of(client.get("/rules/"))
    assert "Nothing holds all of" in text_of(client.get("/rules/?q=zeppelin"))


def test_the_roller_shows_odds_and_a_reload_keeps_the_roll(client, dice):
    assert "1 set 65% A collision that you cannot avoid: 10%" in text_of(
        client.get("/rules/dice/?d6=1&d10=1")
    )
    dice.will_show(3, 3, 5, 5, 8)
    url = client.post("/rules/dice/", {"d6": 3, "d10": 2}).url
    assert "Most damage 3 5 5 8" in text_of(client.get(url))
    assert "from 1 to 20" in text_of(client.get("/rules/dice/?d6=21&d10=1"))


@pytest.mark.parametrize(
    "ours",
    ["In a tie the lower d10 wins", "Of sets on one d10, the higher d6", "A PC whom you love"],
)
def test_a_ruling_is_not_shown_as_the_books_own(client, ours):
    assert f"Ruling {ours}" in text_of(client.get("/rules/"))


def test_the_falling_article_tells_a_climb_in_a_crisis_from_a_mountain():
    [falling] = [each for each in reference.articles() if each.slug == "falling"]
    assert "Climb roll in a crisis is a fall" in falling.paragraphs[0].text
    assert "“Climb a mountain”" in falling.paragraphs[0].text
    assert Rolled(adept(), "climb", "4,4/4,1").me.hp.now == 6
    assert Rolled(adept(), "climb_mountain", "4,4/4,1").me.hp.now == 10
