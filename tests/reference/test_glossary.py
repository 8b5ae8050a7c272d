import re

import pytest
from django.conf import settings

from campaigns import games
from reference.templatetags.drawn_dice import with_dice
from rules.sixten import creation, reference
from rules.sixten.fight.uses import Use
from rules.sixten.thresholds import Threshold
from rules.step import creation as step_creation
from rules.step import reference as step_reference
from rules.step.tables import DEFAULTS

ARTICLES = {"sixten": reference.articles(), "step": step_reference.articles(DEFAULTS)}
NEEDED = {
    "sixten": [
        *(each.label for each in Use if each is not Use.PACE),
        *(name for each in Threshold for name in (each.label, each.short)),
        *(each.name for each in (*creation.SPREADS.values(), *creation.PACKAGES.values())),
    ],
    "step": list(step_creation.PATTERNS),
}


def glossary(game):
    return games.installed[game].glossary()


@pytest.mark.parametrize("game", NEEDED)
def test_all_that_a_new_player_picks_from_is_explained(game):
    assert [name for name in NEEDED[game] if not glossary(game).find(name)] == []
    assert len(glossary(game).lessons) == 3


@pytest.mark.parametrize("game", NEEDED)
def test_a_word_has_one_meaning_and_leads_to_an_article(game):
    terms = glossary(game).terms
    names = [name for each in terms for name in each.names]
    assert len(names) == len(set(names))
    assert {each.article for each in terms} <= {"", *(each.slug for each in ARTICLES[game])}


def test_a_word_that_a_template_offers_is_in_the_glossary_of_each_game_that_uses_it():
    offered = [
        (game, name)
        for path in (settings.ASSETS / "templates").rglob("*.html")
        for names in re.findall(r'{% term "([^"]+)"', path.read_text("utf-8"))
        for name in names.split("|")
        for game in set(path.parts) & set(NEEDED) or NEEDED
    ]
    assert offered
    assert [(game, name) for game, name in offered if not glossary(game).find(name)] == []


def test_the_page_has_the_words_of_its_own_game(either):
    page = either.ana.reads("words")
    assert ("Equilibrium" in page) == (either.campaign.game == "sixten")
    assert ("Toughness" in page) == (either.campaign.game == "step")


def test_a_spread_and_a_package_say_what_they_are_where_they_are_picked(table):
    page = table.ana.reads("new_pc")
    assert "Vigorous All body." in page
    assert "Hunter A scout and an archer" in page


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("such as 3/8.", ["d6 3", "d10 8"]),
        ("6/- and -/10", ["d6 6", "d10 ?", "d6 ?", "d10 10"]),
        ("written 2d6/1d10, the d8s", ["d6 ", "d6 ", "d10 ", "d8 "]),
        ("on 1/2/2024, 11/12, d100 or odd6", []),
    ],
)
def test_dice_in_the_reference_are_drawn(text, dice):
    drawn = re.findall(r'class="die (\w+)">([^<]*)', with_dice(text))
    assert [" ".join(each) for each in drawn] == dice


def test_a_gms_own_text_stays_text():
    assert with_dice("<b>1/2 a cup", False) == "&lt;b&gt;1/2 a cup"
