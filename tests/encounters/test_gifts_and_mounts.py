"""The book's Gifts, the Love die and a mount, through the pages of a round."""

import pytest

from characters import actions as characters
from rules.sixten.gifts import Gift
from rules.sixten.skills import Skill
from tests.rules.rollers import adept, points


def fight(table, made):
    ash = characters.create(table.ana.seat, "Ash", made)
    varr, cai = table.gmc("Varr", hp=20), table.gmc("Cai")
    current = table.battle(Varr="the_screwup", Cai="the_crescendo")  # both open with a failure
    table.ana.does("aim", current, ash, target=varr)
    return ash, varr, cai, current


def test_brace_yourself_gives_its_point_as_the_dice_are_cast(table):
    ash, _, _, current = fight(table, adept(Gift.BRACE_YOURSELF))
    assert "Brace Yourself" in table.ana.reads("play")
    table.ana.does("ready_gift", current, ash, gift="brace_yourself")
    table.ana.does("real_dice", current, ash, faces="6 / 1 2")
    assert table.hp(ash) == 11


def test_bide_your_time_gives_its_die_in_the_next_round(table):
    ash, _, _, current = fight(table, adept(Gift.BIDE_YOUR_TIME))
    table.ana.does("ready_gift", current, ash, gift="bide_your_time")
    table.play(table.ana, ash, "1 / 2 3")
    table.resolve()
    table.gm.does("next_round", current)
    assert "3d6 / 2d10" in table.ana.reads("play")


def test_red_mist_puts_the_chosen_fighter_in_the_slot(table):
    ash, _, cai, current = fight(table, adept(Gift.RED_MIST, hates=["Varr", ""]))
    table.ana.does("stand_in", current, ash, skill="hate")
    assert "Red Mist" in table.ana.reads("play")
    table.ana.does("ready_gift", current, ash, gift="red_mist", hated=cai)
    table.play(table.ana, ash, "1 6 / 2 3")
    table.resolve()
    table.gm.does("next_round", current)
    assert [slot.text for slot in table.sheet(ash).slots[Skill.HATE]] == ["Varr", "Cai"]
    assert "Red Mist, from the last roll +1d6" in table.ana.reads("play")


def test_histrionics_takes_a_point_from_each_sheet(table):
    ash, varr, _, current = fight(table, adept(Gift.HISTRIONICS))
    table.ana.does("approach", current, ash, approach="persuade")
    table.ana.does("real_dice", current, ash, faces="3 6 / 4 4")
    assert "Histrionics" in table.ana.reads("play")
    table.ana.does("plan_use", current, ash, place=0, dice="3/4", use="histrionics", target=varr)
    table.ana.does("lock", current, ash)
    table.resolve()
    assert (points(table.sheet(ash))[2], points(table.sheet(varr))[2]) == (9, 6)


def test_the_love_die_is_taken_for_a_loved_one_in_the_fight(table):
    table.pc("Bree", table.ben)
    ash, _, _, current = fight(table, adept(loves=["Bree"]))
    assert "To help or protect Bree" in table.ana.reads("play")
    table.ana.does("draw_on", current, ash, skill="love")
    assert "3d6 / 2d10" in table.ana.reads("play")


@pytest.mark.parametrize(
    ("approach", "faces", "said", "hp"),
    [
        ("battle", "1 6 / 2 2", "6 yards", 10),
        ("bolt", "2 5 / 3 9", "22 yards", 10),
        ("bolt", "5 6 / 1 2", "falls off the mount", 8),
    ],
)
def test_a_rider_goes_by_the_mounts_deed(table, approach, faces, said, hp):
    ash = characters.create(table.ana.seat, "Ash", adept())
    hare = table.gmc("Hare")
    scene = table.scene("The hunt", hare, start=True)
    table.gm.does("pin", table.appearance(scene, hare), profile="the_screwup")
    table.gm.does("start_encounter", scene, conflict="chase", quarry="foes", lead=50, escape=99)
    table.gm.does("set_footing", table.round, ash, footing="mount_2")
    table.ana.does("approach", table.round, ash, approach=approach)
    table.play(table.ana, ash, faces)
    table.resolve()
    assert any("At the end: Ash" in line and said in line for line in table.log())
    assert table.hp(ash) == hp
