import pytest

from rules.sixten.profiles import Profile
from tests import house
from tests.rules.house_entries import house_profiles

[TIDE] = house_profiles(1)


@pytest.fixture
def pinned(table):
    """Varr's appearance in a coming scene, pinned to a house profile."""
    house.add(table, TIDE)
    table.pc("Ash", table.ana)
    varr = table.gmc("Varr")
    appearance = table.appearance(table.scene("A", varr), varr)
    table.gm.does("pin", appearance, profile=TIDE.id)
    return appearance


def plan(appearance):
    appearance.refresh_from_db()
    return appearance.plan


def crowded(table, size):
    gmcs = [table.gmc(f"G{number}") for number in range(size)]
    scene = table.scene("A", *gmcs)
    table.gm.does("deal_profiles")
    return [table.appearance(scene, gmc) for gmc in gmcs]


def test_a_house_profile_is_in_the_grid_and_in_print(table, pinned):
    assert "Varr The Tide 0" in table.gm.reads("scenes")
    assert "The Tide 0 3/4 4/5 5/7" in table.gm.reads("print_session", pinned.scene.session)


def test_a_player_never_reads_of_a_house_profile(table, pinned):
    table.gm.does("start_scene", pinned.scene)
    assert "Tide" in table.gm.reads("play", drawer="fighter", **{"as": pinned.character_id})
    assert "Tide" not in table.ana.reads("play") + table.ana.reads("log")


def test_a_renamed_profile_still_cannot_come_twice_running(table, pinned):
    table.gm.does("start_scene", pinned.scene)
    house.add(table, TIDE.but(name="The Ebb"))
    following = table.appearance(table.scene("B", pinned.character), pinned.character)
    refusal = table.gm.is_refused("pin", following, profile=TIDE.id)
    assert refusal == "The Ebb is not free: Varr had it in scene 1."


def test_a_removed_profile_gives_up_its_pin_in_a_coming_scene(table, pinned):
    house.remove(table, TIDE)
    assert (plan(pinned).profile in list(Profile), plan(pinned).pinned) == (True, False)


def test_undoing_a_removal_brings_the_pin_back(table, pinned):
    house.remove(table, TIDE)
    table.gm.does("undo", table.last_entry)
    assert (plan(pinned).profile, plan(pinned).pinned) == (TIDE, True)


def test_undoing_a_new_profile_deals_again_where_it_has_been_pinned(table, pinned):
    table.gm.does("undo", table.campaign.entries.filter(undoable=True).earliest("pk"))
    assert plan(pinned).profile in list(Profile)


def test_a_removed_profile_stays_in_a_scene_that_has_started(table, pinned):
    table.gm.does("start_scene", pinned.scene)
    house.remove(table, TIDE)
    pulled = table.gm.does("pull", pinned, stat="action", place=0).json()["message"]
    assert pulled == "Varr pulls 3/4 for Deed"
    panel = table.gm.reads("scenes", scene=pinned.scene_id, who=pinned.character_id)
    assert "The Tide 0 Removed from the house rules" in panel


def test_a_scene_back_from_the_bin_loses_a_profile_that_was_removed_meanwhile(table, pinned):
    table.gm.does("delete_scene", pinned.scene)
    house.remove(table, TIDE)
    table.gm.does("restore_scene", pinned.scene)
    assert plan(pinned).profile in list(Profile)


def test_a_removed_profile_cannot_be_pinned(table, pinned):
    house.remove(table, TIDE)
    assert "neither the book nor" in table.gm.is_refused("pin", pinned, profile=TIDE.id)


def test_an_eleventh_profile_ends_the_sharing_in_a_coming_cast_of_eleven(table):
    cast = crowded(table, 11)
    house.add(table, TIDE)
    assert {plan(each).profile for each in cast} == {*Profile, TIDE}


def test_a_removed_profile_is_replaced_within_the_rules_of_the_scenes_around(table):
    house.add(table, TIDE)
    varr, *others = [table.gmc(f"G{number}") for number in range(9)]
    before, between = table.scene("A", varr), table.scene("B", varr, *others)
    first, *middle, last = Profile
    table.gm.does("pin", table.appearance(before, varr), profile=first)
    table.gm.does("pin", table.appearance(between, varr), profile=TIDE.id)
    for gmc, profile in zip(others, middle, strict=True):
        table.gm.does("pin", table.appearance(between, gmc), profile=profile)
    house.remove(table, TIDE)
    assert plan(table.appearance(between, varr)).profile is last


def test_an_eleventh_profile_leaves_a_started_cast_of_eleven_alone(table):
    cast = crowded(table, 11)
    table.gm.does("start_scene", cast[0].scene)
    before = list(map(plan, cast))
    house.add(table, TIDE)
    assert list(map(plan, cast)) == before


def test_two_pins_that_shared_in_a_crowd_keep_a_waiver_when_profiles_suffice(table):
    first, second, *_ = crowded(table, 11)
    for each in (first, second):
        table.gm.does("pin", each, profile="the_hulk")
    house.add(table, TIDE)
    assert (plan(first).profile, plan(second).profile) == ("the_hulk", "the_hulk")
    assert "Waived for G0 in “A”: no shared profile in a scene" in table.log()


def test_an_edit_leaves_two_who_share_a_profile_in_a_started_scene_alone(table):
    house.add(table, TIDE)
    cast = crowded(table, 12)
    for each in cast[:2]:
        table.gm.does("pin", each, profile=TIDE.id)
    table.gm.does("start_scene", cast[0].scene)
    table.gm.does("remove_from_cast", cast[-1])
    ebb = house.add(table, TIDE.but(name="The Ebb", entries=Profile.THE_HULK.entries))
    assert [(plan(each).profile, plan(each).waived) for each in cast[:2]] == [(ebb, ())] * 2


def test_a_random_pick_takes_only_a_free_profile(table):
    last, *others = crowded(table, 10)
    house.add(table, TIDE)
    for each in others:
        table.gm.does("pin", each, profile=plan(each).profile)
    table.gm.does("pin", last, at_random="on")
    assert (plan(last).profile, plan(last).pinned) == (TIDE, True)


def test_an_undone_pin_brings_back_the_profile_as_it_is_now(table, pinned):
    table.gm.does("pin", pinned, profile="the_hulk")
    repinning = table.last_entry
    ebb = house.add(table, TIDE.but(name="The Ebb"))
    table.gm.does("undo", repinning)
    assert plan(pinned).profile == ebb
