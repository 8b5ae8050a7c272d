"""The campaign's ships: seen by the table, changed by rolls, the clock and the GM."""

import pytest

from characters import actions as characters
from play.sixten.models import SharedThing, SkillRoll
from tests.play.test_secret_effects import use
from tests.rules.rollers import adept


@pytest.fixture
def ash(table):
    table.gm.does("add_ship", name="The Gull")
    return characters.create(table.ana.seat, "Ash", adept())


def gull():
    return SharedThing.objects.get()


def test_one_sailors_damage_is_shown_to_the_table_and_touches_another(table, ash):
    bree = characters.create(table.ben.seat, "Bree", adept())
    use(table, table.ana, ash, "sail", faces="1 1 / 4 7")
    assert "The Gull: damaged" in table.screen.reads("screen")
    assert str(table.ben.get("declare", bree, "sail").context["pool"].total) == "1d6/2d10"


def test_undo_takes_the_damage_back(table, ash):
    use(table, table.ana, ash, "sail", faces="1 1 / 4 7")
    table.gm.does("undo", table.last_entry)
    assert gull().state.damage == "sound"


def test_a_roll_follows_its_ship_through_a_rename(table, ash):
    table.ana.does("roll_task", ash, "sail", faces="1 1 / 4 7")
    table.gm.does("change_thing", gull(), name="The Tern")
    table.ana.does("use_check", SkillRoll.objects.get())
    assert (gull().state.name, gull().state.damage) == ("The Tern", "damaged")


def test_a_repair_gives_way_when_the_clock_passes_its_day(table, ash):
    table.gm.does("change_thing", gull(), damage="battered")
    use(table, table.ana, ash, "repair", size="A ship’s hull", faces="1 1 / 4 7")
    assert gull().state.status == "Patched"
    table.gm.does("pass_time", who=[ash.pk], days=2)
    assert gull().state.damage == "battered"


def test_two_ships_cannot_share_a_name(table, ash):
    assert "on the list already" in table.gm.is_refused("add_ship", name="the gull")
