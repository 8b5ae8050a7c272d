"""The rows in which effects are written."""

import pytest
from django.template.loader import render_to_string

from characters.sixten.effect_forms import EffectRows
from rules.sixten.conditions import HouseCondition
from rules.sixten.house.applying import in_words
from rules.sixten.house.rulebook import HouseEntries

HOUSE = HouseEntries(conditions=(HouseCondition(id="h1", name="Cursed", minutes=120),))
SENTENCES = {
    "−1d6 HP": {"does": "loses", "amount": "1d6", "threshold": "hp"},
    "+2 Eq": {"does": "regains", "amount": "2", "threshold": "eq"},
    "half Skep lost": {"does": "loses_half", "threshold": "skep", "amount": "junk"},
    "all HP back": {"does": "regains_all", "threshold": "hp"},
    "Smug now": {"does": "becomes", "mood": "smug", "who": "target"},
    "Sullen next scene": {"does": "starts_next_scene", "mood": "sullen"},
    "Cursed (2 hours)": {"does": "gains", "condition": "h1"},
    "Cursed": {"does": "gains", "condition": "h1", "lasts": "until cleared"},
    "Asleep (No rolls, 1 hour 30 minutes)": {
        "does": "gains",
        "condition": "asleep",
        "count": "90",
        "lasts": "minutes",
    },
    "Webbed (No Run rolls, this scene)": {
        "does": "gains_new",
        "name": "Webbed",
        "change": "ban",
        "rolls": "run",
        "lasts": "this scene",
    },
    "Dazed (−1d6 to all rolls, 1 day)": {
        "does": "gains_new",
        "name": "Dazed",
        "change": "-1d6",
        "rolls": "all",
        "count": "1",
        "lasts": "days",
    },
    "no longer Cursed": {"does": "is_rid_of", "condition": "h1"},
}


def posted(house=HOUSE, initial=(), **values):
    return EffectRows({f"effect2-{name}": value for name, value in values.items()}, house, initial)


def effects_in(rows):
    assert rows.is_valid(), [row.errors for row in rows.rows]
    return rows.effects


@pytest.mark.parametrize("words", SENTENCES)
def test_a_row_gives_the_effect_that_it_reads_as(words):
    assert [in_words(each) for each in effects_in(posted(**SENTENCES[words]))] == [words]


@pytest.mark.parametrize("words", SENTENCES)
def test_a_row_that_is_saved_as_it_was_shown_is_unchanged(words):
    effects = effects_in(posted(**SENTENCES[words]))
    shown = EffectRows(None, HOUSE, effects).rows[0]
    assert effects_in(posted(**{field.name: field.value() or "" for field in shown})) == effects


def test_a_row_can_still_name_a_condition_that_was_removed():
    effects = effects_in(posted(does="gains", condition="h1"))
    assert effects_in(posted(HouseEntries(), effects, does="gains", condition="h1")) == effects


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"does": "loses", "amount": "lots", "threshold": "hp"}, "like 2 or 1d6"),
        ({"does": "loses", "amount": "41", "threshold": "hp"}, "from 1 to 40"),
        ({"does": "loses", "amount": "1d8", "threshold": "hp"}, "d6s and d10s"),
        ({"does": "gains", "condition": "dead"}, "for the GM to declare"),
        ({"does": "gains", "condition": "h1", "count": "0", "lasts": "hours"}, "Write a time"),
        ({"does": "gains", "condition": "h1", "count": "366", "lasts": "days"}, "at most 365 days"),
        ({"does": "gains", "condition": "asleep", "lasts": "one roll"}, "would never end"),
        ({"does": "gains_new", "name": " "}, "Type a name"),
        ({"does": "next_roll"}, "Choose the dice"),
    ],
)
def test_a_refused_row_says_why(values, message):
    rows = posted(**values)
    assert not rows.is_valid()
    assert message in render_to_string("characters/sixten/_effects.html", {"effects": rows})
