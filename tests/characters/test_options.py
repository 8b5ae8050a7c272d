"""The Options for sheets, through the pages. `tests/rules/test_growth.py` has the rules."""

import pytest

from archives.models import Application
from characters.models import Character, LedgerLine
from characters.sixten.models import HouseRules
from rules.sixten.house.options import SlotGrowth
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Track
from scenes.models import GameSession
from tests import house
from tests.archives.test_files import brings
from tests.characters.test_pages import finish
from tests.table import text_of


@pytest.fixture
def ash(table):
    """10 HP, one Love slot, and 5 XP."""
    pc = table.pc("Ash", table.ana, loves=["Bram"], hates=["Varr"])
    table.gm.does("award", who=[pc.pk], xp=5)
    return pc


def love_slots(table, pc):
    return len(table.sheet(pc).slots[Skill.LOVE])


def test_a_new_pc_starts_with_five_slots_under_that_option(table):
    house.set_options(table, slots=SlotGrowth.FIVE)
    finish(table.ana, 1, 4)
    assert love_slots(table, Character.objects.get()) == 5


def test_a_point_of_love_brings_a_slot_in_a_new_campaign(table, ash):
    assert "Love 1 → 2, with a slot" in table.ana.reads("experience", ash)
    table.ana.does("buy", ash, what="skill:love", xp=5)
    assert love_slots(table, ash) == 2


def test_a_point_of_love_brings_none_in_a_campaign_from_before_the_options(table, ash):
    HouseRules.everything.all().delete()
    table.ana.does("buy", ash, what="skill:love", xp=5)
    assert love_slots(table, ash) == 1


def test_a_take_back_goes_by_the_options_of_the_purchase(table, ash):
    house.set_options(table, thresholds_follow=True)
    table.ana.does("buy", ash, what="stat:action", xp=5)
    assert table.sheet(ash).hp == Track(15, 15)
    house.set_options(table, thresholds_follow=False)
    table.gm.does("take_back", LedgerLine.objects.latest("pk"))
    assert table.sheet(ash).hp == Track(10, 10)


@pytest.mark.parametrize(
    ("slots", "typed", "size"),
    [
        (SlotGrowth.EACH_POINT, {}, 3),
        (SlotGrowth.EACH_POINT, {"love_room": 2}, 2),
        (SlotGrowth.XP_ONLY, {}, 1),
    ],
)
def test_the_slots_after_the_gm_raises_love(table, ash, slots, typed, size):
    house.set_options(table, slots=slots)
    table.gm.saves("edit_character", ash, love=3, **typed)
    assert love_slots(table, ash) == size


@pytest.mark.parametrize(
    ("follow", "typed", "most"), [(True, {}, 17), (True, {"maximum_hp": 12}, 12), (False, {}, 10)]
)
def test_the_hit_points_after_the_gm_raises_action_and_battle(table, ash, follow, typed, most):
    house.set_options(table, thresholds_follow=follow)
    table.gm.saves("edit_character", ash, action=2, battle=3, **typed)
    assert table.sheet(ash).hp == Track(most, most)


def test_the_gms_edit_keeps_to_the_cap(table, ash):
    house.set_options(table, skill_cap=5)
    sent = table.gm.form("edit_character", ash) | {"battle": 6}
    assert "from 1 to 5" in text_of(table.gm.post("edit_character", ash, **sent))


def test_a_skill_above_the_cap_survives_an_edit(table, ash):
    table.gm.saves("edit_character", ash, battle=7)
    house.set_options(table, skill_cap=5)
    table.gm.saves("edit_character", ash, grace=2)
    assert table.sheet(ash).skills[Skill.BATTLE] == 7


@pytest.mark.parametrize(("cap", "rating"), [(10, 6), (5, 5)])
def test_a_collisions_point_at_the_next_scene_keeps_to_the_cap(table, cap, rating):
    bree = table.pc("Bree", battle=5)
    Character.objects.update(sheet=bree.sheet.learning(Skill.BATTLE))
    house.set_options(table, skill_cap=cap)
    table.scene("A", start=True)
    assert table.sheet(bree).skills[Skill.BATTLE] == rating


def test_a_pc_from_a_file_keeps_a_skill_above_the_cap_and_the_gm_is_told(table):
    file = table.gm.get("download_character", table.pc("Bree", battle=7)).getvalue()
    house.set_options(table, skill_cap=5)
    brings(table.ana, file)
    assert "Keeps Battle 7, above this campaign’s cap of 5." in table.gm.reads("applications")


def test_a_pc_from_a_file_gets_the_five_slots(table, ash):
    file = table.gm.get("download_character", ash).getvalue()
    house.set_options(table, slots=SlotGrowth.FIVE)
    brings(table.ana, file)
    assert len(Application.objects.get().sheet.slots[Skill.LOVE]) == 5


def test_a_switch_tops_sheets_up_until_it_is_undone(table, ash):
    house.set_options(table, slots=SlotGrowth.FIVE)
    assert "By the house rules, Ash gains 4 Love slots and 4 Hate slots" in table.log()
    table.gm.does("undo", table.last_entry)
    assert love_slots(table, ash) == 1


@pytest.mark.parametrize(("xp", "to_award"), [(0, 1), (1, 1), (3, 3)])
def test_the_xp_that_is_offered_for_a_game_session(table, ash, xp, to_award):
    house.set_options(table, session_xp=xp)
    table.scene("A", start=True)
    wrap_up = table.gm.get("wrap_up", GameSession.objects.get()).content.decode()
    assert f'max="99" value="{xp}"' in wrap_up
    assert f'max="99" value="{to_award}"' in table.gm.get("downtime").content.decode()
