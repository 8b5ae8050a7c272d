"""Loot on a System 6-10 sheet."""

import pytest

from loot.models import Loot
from rules.sixten import pouch
from rules.sixten.dice import Pool
from rules.sixten.herbs import Herb, HouseHerb, Terrain
from rules.sixten.sheet import Item, WeaponQuality
from rules.sixten.skills import CategoryKind, Scope
from tests import house
from tests.loot.cast import counts, give, held, lot, prepare


@pytest.fixture
def ash(table):
    return table.pc("Ash", table.ana, can="athletics:climb")


@pytest.fixture
def bree(table):
    return table.pc("Bree", table.ben)


@pytest.fixture
def scene(table, ash, bree):
    return table.scene("The ford")


def test_an_items_dice_count_in_a_roll(table, scene, ash):
    give(table, prepare(table, scene, "Fine rope", dice="+1d6", scope="Climb"), ash)
    climbing = Scope(field=CategoryKind.CLIMB)
    assert table.sheet(ash).items == (Item("Fine rope", Pool(d6=1), climbing),)
    assert "Fine rope" in table.ana.reads("declare", ash, "climb").split("Look OK")[1]


def test_the_first_weapon_is_taken_in_hand_and_keeps_its_text_when_put_down(table, scene, ash):
    for had in held(table, ash):
        table.gm.does("pass_thing", ash, lot=had.token, to="stash")
    give(table, prepare(table, scene, "Sabre", "weapon", quality="good", text="Varr’s."), ash)
    give(table, prepare(table, scene, "Club", "weapon"), ash)
    assert table.sheet(ash).gear.weapon is WeaponQuality.GOOD
    table.ana.does("take_in_hand", ash, item="Club")
    assert "Varr’s." in table.ana.reads("held_thing", lot(table, "Sabre", ash).holding_id)


def test_armor_adds_up_to_three_pieces(table, scene, ash):
    loot = prepare(table, scene, "Helmet", "armor", amount="4")
    give(table, loot, ash, number=3)
    assert table.sheet(ash).gear.armor == 3
    assert "more than 3 pieces" in table.gm.is_refused("give_loot", loot, to=ash)


def test_weapons_and_armor_stay_put_in_a_fight_but_a_dose_can_be_passed(table, scene, ash, bree):
    give(table, prepare(table, scene, "Sabre", "weapon"), ash)
    give(table, prepare(table, scene, sort="herb", herb="painkiller", amount="2"), ash)
    helmet = prepare(table, scene, "Helmet", "armor")
    table.gmc("Brute")
    table.battle(Brute="the_hulk")
    sabre = lot(table, "Sabre", ash).token
    assert "until the encounter" in table.gm.is_refused("pass_thing", ash, lot=sabre, to=bree)
    assert "cannot be put on" in table.gm.is_refused("give_loot", helmet, to=ash)
    doses = lot(table, "Painkiller", ash).token
    assert "out of reach" in table.ana.is_refused("pass_thing", ash, lot=doses, to="stash")
    table.ana.does("pass_thing", ash, lot=doses, to=bree, number=1)
    assert table.sheet(bree).herbs == {Herb.PAINKILLER: 1}


def test_a_false_dose_stays_false_and_unknown_through_the_stash(table, scene, ash, bree):
    give(table, prepare(table, scene, sort="herb", herb="strong_intoxicant"), ash)
    give(table, prepare(table, scene, sort="herb", herb="false_intoxicant", passes="on"), ash)
    table.ana.does("pass_thing", ash, lot=lot(table, "Strong Intoxicant", ash).token, to="stash")
    [doses] = held(table)
    for route in ("stash", "log", "play"):
        assert "False" not in table.ana.reads(route)
    table.ben.does("take_from_stash", bree, lot=doses.token)
    assert (table.sheet(bree).herbs, table.sheet(bree).mistaken) == ({Herb.STRONG_INTOXICANT: 2}, 1)


def test_a_house_herb_follows_a_rename_and_outlasts_its_entry(table, scene, ash):
    herb = house.add(table, HouseHerb(id="h1", name="Saltwort", terrain=Terrain.PLAINS))
    loot = prepare(table, scene, sort="herb", herb=herb.value, amount="3")
    give(table, loot, number=2)
    renamed = house.add(table, herb.but(name="Glasswort"))
    house.remove(table, renamed)
    assert counts(table) == {"Glasswort": 2}
    table.gm.saves("edit_loot", loot, amount="4", passes="")
    assert Loot.objects.get().goods.herb == renamed
    table.ana.does("take_from_stash", ash, lot=lot(table, "Glasswort").token)
    assert pouch.held(table.sheet(ash)) == {renamed: 2}
