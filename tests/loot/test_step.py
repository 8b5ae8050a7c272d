"""Loot on a Step sheet."""

import re

import pytest

from campaigns.database.fields import to_json
from loot.forms import home_key
from rules.step.tables import Style, Weapon
from tests.loot.cast import counts, give, lot, prepare
from tests.step.table import StepTable
from tests.table import text_of


@pytest.fixture
def table(db, dice):
    return StepTable(dice)


@pytest.fixture
def ash(table):
    return table.pc("Ash", table.ana, weapons="Sword", armor="Leather")


@pytest.fixture
def scene(table, ash):
    return table.scene("The ford")


def test_a_sheet_with_no_silver_stores_none(table, ash):
    assert "silver" not in to_json(table.sheet(ash))


def test_silver_is_gained_spent_and_printed(table, ash):
    table.ana.does("change_purse", ash, number=12)
    assert "only 12 silver" in table.ana.is_refused("change_purse", ash, number=13, spend="on")
    table.gm.saves("edit_character", ash, weapons=["Sword"], will=2)
    assert "12 silver" in table.ana.reads("print_character", ash)


def test_a_weapon_has_its_own_name_and_steps(table, scene, ash):
    give(table, prepare(table, scene, "Heron bow", "weapon", weapon="bow", steps=4), ash)
    assert table.sheet(ash).weapons[-1] == Weapon("Heron bow", 4, Style.RANGED)


def test_a_name_from_the_tables_keeps_the_tables_figures(table, scene):
    response = table.gm.post(
        "new_loot", sort="weapon", weapon="sword", steps=9, home=home_key(scene)
    )
    assert "Sword is in the tables, with other figures." in text_of(response)


def test_a_second_sword_is_refused_and_not_lost(table, scene, ash):
    loot = prepare(table, scene, sort="weapon", weapon="sword")
    assert "only one of each weapon" in table.gm.is_refused("give_loot", loot, to=ash)
    assert give(table, loot) == "The party stash gets Sword."


def test_new_armor_sends_the_old_to_the_stash(table, scene, ash):
    answer = give(table, prepare(table, scene, sort="armor", armor="chain"), ash)
    assert answer == "Ash gets Chain. Ash puts Leather in the party stash."
    assert (table.sheet(ash).armor.name, counts(table)) == ("Chain", {"Leather": 1})
    assert re.search(r"The party stash gets Leather \(.*\) from Ash\.", table.ana.reads("play"))


def test_another_pcs_armor_does_not_replace_what_is_worn(table, ash):
    bree = table.pc("Bree", table.ben, armor="Plate")
    token = lot(table, "Leather", ash).token
    assert "more than one suit" in table.ana.is_refused("pass_thing", ash, lot=token, to=bree)
    assert table.sheet(ash).armor.name == "Leather"


def test_a_weapon_stays_with_its_fighter(table, ash):
    table.combat(table.gmc("Gob"))
    token = lot(table, "Sword", ash).token
    assert "until the encounter" in table.gm.is_refused("pass_thing", ash, lot=token, to="stash")
