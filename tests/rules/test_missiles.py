"""Thrown weapons and a bow's range, outside an encounter."""

import pytest

from rules.sixten import scene, weapons
from rules.sixten.dice import Set
from rules.sixten.house.options import UNSET
from rules.sixten.tasks import catalog, gmc_pulls
from rules.sixten.tasks.base import Participant
from rules.sixten.tasks.option_codes import THROWING_WEAPON
from rules.sixten.tasks.world import World
from tests.rules.fighters import sheet
from tests.rules.rollers import Rolled, adept, attempt

COUNTING = World(counts_missiles=True)
A_WEAPON = {"world": COUNTING, "with": THROWING_WEAPON}


def carrying(missiles, character=None):
    character = character or adept()
    return character.but(gear=character.gear.but(missiles=missiles))


def throw(thrower):
    return Rolled(thrower, "throw_at", "2,5/3,9", other=adept(), **A_WEAPON)


@pytest.mark.parametrize(("knives", "hp", "left"), [(1, 5, 0), (2, 3, 0), (3, 3, 1)])
def test_each_set_takes_a_weapon_and_the_hardest_go_first(knives, hp, left):
    thrown = throw(carrying(knives))
    assert (thrown.other.hp.now, weapons.left_to_throw(thrown.me)) == (hp, left)


def test_a_set_with_nothing_to_throw_claims_no_hit():
    assert throw(carrying(1)).said == (
        "You hit for 5 before armor and dodging. That takes 1 throwing weapon. "
        "You have nothing left to throw with 2/3."
    )


def test_the_count_runs_on_from_roll_to_roll():
    thrower = throw(throw(carrying(3)).me).me
    assert "no weapon left" in attempt(thrower, "throw_at", **A_WEAPON).why_not


def test_thrown_weapons_are_back_after_the_scene():
    thrower, _ = scene.leave(throw(carrying(2)).me, scene.Visit())
    assert weapons.left_to_throw(thrower) == 2


def test_the_weapon_in_hand_is_thrown_once_and_can_be_taken_up_again():
    thrown = throw(adept(weapon="good"))
    assert (thrown.other.hp.now, thrown.me.gear.weapon) == (5, "none")
    assert weapons.take_in_hand(thrown.me, thrown.me.items[0]).gear.weapon == "good"


def test_the_weapon_in_hand_is_thrown_only_by_choice():
    thrown = Rolled(adept(weapon="good"), "throw_at", "2,5/3,9", other=adept(), world=COUNTING)
    assert (thrown.other.hp.now, thrown.me.gear.weapon) == (5, "good")


@pytest.mark.parametrize(("knives", "blows"), [(0, [2, 3]), (1, [5]), (2, [2, 5])])
def test_a_gmc_throws_the_weapons_on_the_sheet_or_else_coarse_things(knives, blows):
    gmc = Participant(2, "Varr", carrying(knives, sheet(deed=2)))
    victim = Participant(1, "Ash", adept())
    dealt = gmc_pulls.blows(gmc, catalog.find("throw_at"), [Set(2, 3), Set(5, 9)], victim, UNSET)
    assert [blow.amount for blow in dealt] == blows


def test_a_gmcs_thrown_weapons_are_counted():
    gmc = carrying(3, sheet(deed=2))
    (count,) = gmc_pulls.on_self(gmc, catalog.find("throw_at"), [Set(2, 3), Set(5, 9)])
    assert weapons.left_to_throw(gmc.but(conditions=(count.condition,))) == 1


@pytest.mark.parametrize(
    ("distance", "sight", "why_not"),
    [
        ("near", "obscured", ""),
        ("far", "open", ""),
        ("far", "obscured", "In forest or rain a bow reaches only 20 yards"),
        ("too_far", "open", "A bow reaches only 30 yards"),
    ],
)
def test_a_bows_range(distance, sight, why_not):
    assert attempt(adept(), "archery", distance=distance, sight=sight).why_not == why_not
