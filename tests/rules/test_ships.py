"""Sailing and Repair, which change a ship and not a sailor."""

import pytest

from rules.sixten.condition_stages import gain
from rules.sixten.conditions import DAY, HOUR, ConditionKind
from rules.sixten.effects import EffectTarget
from rules.sixten.repairables import Damage, Repairable
from rules.sixten.tasks.option_codes import HAND_TOOL, HOUSE_OR_WRECK, HULL, LARGE_THING
from rules.sixten.tasks.world import World
from tests.rules.rollers import Rolled, adept, attempt, pool

FOR_A_DAY, FOR_GOOD = "1,1/3,3", "6,6/7,7"


def gull(damage="sound"):
    return Repairable("The Gull", damage=Damage(damage), code="1")


def with_(*things):
    return World(repairables=lambda: things)


def sailor_with(kind):
    return EffectTarget(adept()).after(gain(kind)).sheet


@pytest.mark.parametrize(
    ("damage", "dice"), [("sound", "2d6/2d10"), ("damaged", "1d6/2d10"), ("battered", "2d6/1d10")]
)
def test_a_ships_damage_touches_whoever_sails_it(damage, dice):
    assert pool(adept(), "sail", world=with_(gull(damage))) == dice


@pytest.mark.parametrize(
    ("before", "faces", "after"),
    [
        ("sound", "1,1/2,2", "damaged"),
        ("damaged", "1/2,2", "battered"),
        ("battered", "1,1/2", "sunk"),
    ],
)
def test_a_d6_of_1_damages_the_ship_and_not_the_sailor(before, faces, after):
    sailed = Rolled(adept(), "sail", faces, world=with_(gull(before)))
    assert (sailed.reading.repairables, sailed.me) == ((gull(after),), adept())


def test_a_ship_that_sinks_does_not_come_through():
    sailed = Rolled(adept(), "sail", "1,1/2", world=with_(gull("battered")))
    assert (sailed.said, sailed.reading.minutes) == ("The Gull sinks.", 0)


def test_a_sunk_ship_cannot_be_sailed():
    assert attempt(adept(), "sail", world=with_(gull("sunk"))).why_not == "The Gull is sunk"


def test_another_ship_is_not_touched():
    tern = Repairable("The Tern", code="2")
    assert pool(adept(), "sail", world=with_(gull("damaged"), tern), ship="2") == "2d6/2d10"


def test_damage_with_no_ship_listed_lists_one():
    (ship,) = Rolled(adept(), "sail", "1,1/2,2", world=with_()).reading.repairables
    assert (ship.name, ship.damage) == ("The ship", "damaged")


def test_a_hull_repair_is_refused_for_a_sunk_ship():
    tried = attempt(adept(), "repair", world=with_(gull("sunk")), size=HULL)
    assert "The Gull is a wreck" in tried.why_not


def test_a_ship_that_sinks_after_the_roll_is_not_called_sound():
    ships = [gull("battered")]
    repair = Rolled(adept(), "repair", FOR_GOOD, world=World(repairables=lambda: ships), size=HULL)
    ships[0] = gull("sunk")
    outcome = repair.result.read()
    assert outcome.repairables == ()
    assert "sound" not in " ".join(outcome.lines)


def test_days_of_work_raise_a_wreck():
    repair = Rolled(adept(), "repair", FOR_GOOD, world=with_(gull("sunk")), size=HOUSE_OR_WRECK)
    assert (repair.reading.repairables, repair.reading.minutes) == ((gull(),), 7 * DAY)


def test_a_sound_ship_needs_no_repair():
    assert "needs no repair" in attempt(adept(), "repair", world=with_(gull()), size=HULL).why_not


def test_a_patch_gives_way_a_day_after_the_work_ends():
    repair = Rolled(adept(), "repair", FOR_A_DAY, world=with_(gull("battered")), size=HULL)
    (patched,) = repair.reading.repairables
    assert patched.after(3 * HOUR + DAY - 1).damage == "sound"
    assert patched.after(3 * HOUR + DAY) == gull("battered")


def test_anything_else_breaks_again_too():
    repair = Rolled(adept(), "repair", FOR_A_DAY, world=with_(), size=LARGE_THING, thing="The axle")
    (axle,) = repair.reading.repairables
    assert (axle.name, axle.status, axle.after(2 * DAY).status) == ("The axle", "Patched", "Broken")


def test_damage_on_a_sheet_still_costs_its_die_and_only_once():
    sailor = sailor_with(ConditionKind.SHIP_DAMAGED)
    assert pool(sailor, "sail", world=with_(gull("damaged")), ship="1") == "1d6/2d10"


def test_further_damage_moves_it_from_the_sheet_to_a_ship():
    sailed = Rolled(sailor_with(ConditionKind.SHIP_DAMAGED), "sail", "1/2,2", world=with_())
    assert (sailed.me.conditions, sailed.reading.repairables[0].damage) == ((), "battered")


@pytest.mark.parametrize(
    ("kind", "size"),
    [(ConditionKind.SHIP_BATTERED, HULL), (ConditionKind.SHIP_SUNK, HOUSE_OR_WRECK)],
)
def test_a_repair_clears_damage_from_a_sheet(kind, size):
    assert Rolled(sailor_with(kind), "repair", FOR_GOOD, size=size).me.conditions == ()


def test_a_hull_repair_is_refused_for_a_ship_that_is_sunk_on_a_sheet():
    assert "wreck" in attempt(sailor_with(ConditionKind.SHIP_SUNK), "repair", size=HULL).why_not


def test_with_no_list_of_ships_the_damage_goes_on_the_sailors_sheet():
    sailor = Rolled(adept(), "sail", "1,1/2,2").me
    assert pool(sailor, "sail") == "1d6/2d10"
    assert pool(Rolled(sailor, "sail", "1/2,2").me, "sail") == "2d6/1d10"


def test_a_second_unnamed_ship_gets_a_name_of_its_own():
    first = gull().but(name="The ship")
    sailed = Rolled(adept(), "sail", "1,1/2,2", world=with_(first), ship="other")
    assert sailed.reading.repairables[0].name == "The ship 2"


def test_a_ship_whose_name_is_typed_is_the_one_on_the_list():
    how = {"world": with_(gull("damaged")), "ship": "other", "thing": "the gull"}
    assert Rolled(adept(), "repair", FOR_GOOD, size=HULL, **how).reading.repairables == (gull(),)


def test_a_ship_is_not_mended_as_a_hand_tool():
    tried = attempt(
        adept(), "repair", world=with_(gull("damaged")), size=HAND_TOOL, thing="The Gull"
    )
    assert "is a ship" in tried.why_not


@pytest.mark.parametrize("damage", ["damaged", "sunk"])
def test_repair_starts_with_the_ship_that_needs_it(damage):
    repair = Rolled(adept(), "repair", FOR_GOOD, world=with_(gull(damage)))
    assert repair.reading.repairables == (gull(),)
