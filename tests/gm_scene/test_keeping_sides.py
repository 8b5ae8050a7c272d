"""A GMC's side through a split of the party and through a pause."""

import re

import pytest

from encounters.models import Encounter
from scenes.models import Appearance


@pytest.fixture
def market(either):
    either.pc("Ash", either.ana)
    scene = either.scene("Market", *map(either.gmc, ("Varr", "Tansy", "Hob")), start=True)
    either.gm.does("set_scene_kind", scene, kind="talk")
    return scene


def present(name):
    return Appearance.objects.get(character__name=name, present=True)


def sides_on_cards(table):
    page = table.gm.get("play").content.decode()
    card = r'drawer=fighter[^>]*>(\w+)</a></h3>.*?class="unseen">([^<]+)<'
    people, _, _ = page.partition('id="people-here"')[2].partition("</section>")
    return dict(re.findall(card, people, re.S))


def test_those_who_split_off_keep_their_sides(either, market):
    either.gm.does("take_side", present("Varr"), side="foes")
    either.gm.does("take_side", present("Hob"), side="party")
    going = [present(name).character_id for name in ("Ash", "Varr", "Tansy", "Hob")]

    either.gm.does("improvise", split="on", going=going)

    assert present("Tansy").scene != market
    assert sides_on_cards(either) == {
        "Varr": "With the foes",
        "Tansy": "Neutral",
        "Hob": "With the party",
    }


def test_in_a_paused_fight_only_those_who_will_stay_out_are_called_neutral(either, market):
    either.gm.does("start_encounter", market, **{f"side-{present('Varr').pk}": "foes"})

    either.gm.does("pause", Encounter.objects.get(), on="on")

    assert sides_on_cards(either) == {"Varr": "With the foes", "Tansy": "Neutral", "Hob": "Neutral"}
    controls = either.gm.get("play", drawer="fighter", **{"as": present("Varr").character_id})
    assert b'<option value="foes" selected>' in controls.content
