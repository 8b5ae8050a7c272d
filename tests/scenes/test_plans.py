import pytest

from rules.sixten.profiles import Profile
from scenes.models import Appearance, Scene


def profiles(table, gmc):
    return [each.plan.profile for each in Appearance.in_order(table.campaign).filter(character=gmc)]


@pytest.fixture
def hulk_smooth_hulk(table):
    varr = table.gmc("Varr")
    scenes = [table.scene(title, varr) for title in "ABC"]
    for scene, profile in zip(scenes, ("the_hulk", "the_smooth", "the_hulk"), strict=True):
        table.gm.does("pin", table.appearance(scene, varr), profile=profile)
    return varr, scenes


def test_dealing_fills_the_plan_around_the_pins(table):
    gmcs = [table.gmc(f"G{number}") for number in range(10)]
    scenes = [table.scene(title, *gmcs) for title in "ABC"]
    table.gm.does("pin", table.appearance(scenes[1], gmcs[0]), profile="the_hulk")
    assert table.gm.does("deal_profiles").json()["message"] == "29 profiles dealt."
    assert profiles(table, gmcs[0])[1] == "the_hulk"
    for scene in scenes:
        assert {table.appearance(scene, gmc).plan.profile for gmc in gmcs} == set(Profile)
    assert all(a != b != c for a, b, c in (profiles(table, gmc) for gmc in gmcs))


def test_a_forbidden_profile_says_why_on_the_page_and_on_the_server(table, hulk_smooth_hulk):
    varr, (_, middle, _) = hulk_smooth_hulk
    sun = table.gmc("Sun")
    table.gm.does("add_to_cast", middle, character=sun)
    assert "The Hulk Pinned for Varr in scene" in table.gm.reads(
        "scenes", scene=middle.pk, who=varr.pk
    )
    refusal = table.gm.is_refused("pin", table.appearance(middle, sun), profile="the_smooth")
    assert refusal == "The Smooth is not free: Pinned for Varr here."


def test_a_dealt_profile_never_blocks_a_pick(table):
    varr, sun = table.gmc("Varr"), table.gmc("Sun")
    scene = table.scene("A", varr, sun)
    table.gm.does("deal_profiles")
    [wanted] = profiles(table, sun)
    table.gm.does("pin", table.appearance(scene, varr), profile=wanted)
    assert profiles(table, varr) == [wanted] != profiles(table, sun)


@pytest.mark.parametrize("change", ["delete", "move", "uncast", "bystander", "start"])
def test_no_change_to_the_plan_may_bring_two_equal_pins_together(table, hulk_smooth_hulk, change):
    varr, (first, middle, last) = hulk_smooth_hulk
    name, row, data = {
        "delete": ("delete_scene", middle, {}),
        "move": ("move_scene", last, {"before": middle}),
        "uncast": ("remove_from_cast", table.appearance(middle, varr), {}),
        "bystander": ("set_bystander", table.appearance(middle, varr), {"on": "on"}),
        "start": ("start_scene", last, {}),
    }[change]
    offer = table.gm.is_refused(name, row, **data)
    assert "Varr in “A” (The Hulk, pinned) Unpin Waive" in offer
    assert profiles(table, varr) == ["the_hulk", "the_smooth", "the_hulk"]

    table.gm.does(name, row, **data, remedy=f"{first.pk}:{varr.pk}:")
    assert profiles(table, varr).count("the_hulk") == 1


def test_a_waiver_lets_the_change_through_and_is_logged(table, hulk_smooth_hulk):
    varr, (_, middle, last) = hulk_smooth_hulk
    table.gm.does("delete_scene", middle, remedy=f"{last.pk}:{varr.pk}:sequence")
    assert profiles(table, varr) == ["the_hulk", "the_hulk"]
    assert "Waived for Varr in “C”: a new profile for each appearance" in table.log()


def test_starting_a_scene_deals_and_fixes_its_profiles(table):
    varr = table.gmc("Varr")
    first, second = table.scene("A", varr), table.scene("B", varr)
    table.gm.does("start_scene", first)
    fixed, later = profiles(table, varr)
    assert later is None
    refusal = table.gm.is_refused("pin", table.appearance(second, varr), profile=fixed)
    assert "Varr had it in scene 1" in refusal


def test_someone_who_left_a_scene_still_had_her_profile_in_it(table):
    varr = table.gmc("Varr")
    first, second = table.scene("A", varr, start=True), table.scene("B", varr)
    table.gm.does("remove_from_cast", table.appearance(first, varr))
    assert table.gm.is_refused(
        "pin", table.appearance(second, varr), profile=profiles(table, varr)[0]
    )


def test_a_character_is_in_one_open_scene_at_most(table):
    ash = table.pc("Ash")
    table.scene("A", start=True)
    second = table.scene("B")
    assert "Ash is still in “A”" in table.gm.is_refused("start_scene", second)
    table.gm.does("remove_from_cast", table.appearance(second, ash))
    table.gm.does("start_scene", second)
    assert [scene.status for scene in Scene.objects.all()] == ["open", "open"]


def test_a_new_pc_joins_the_planned_scenes_and_is_offered_to_the_open_one(table):
    table.scene("Open", start=True)
    planned = table.scene("Planned")
    table.pc("Ash", table.ana)
    assert [each.scene for each in Appearance.objects.all()] == [planned]
    assert "Bring Ash in" in table.gm.reads("play")


def test_a_scene_names_its_limit(table, monkeypatch):
    monkeypatch.setattr("scenes.actions.casting.MAX_CAST", 1)
    scene = table.scene("A", table.gmc("Varr"))
    assert "at most 1" in table.gm.is_refused("add_to_cast", scene, character=table.gmc("Sun"))


def test_the_scene_that_is_starting_can_be_unpinned(table, hulk_smooth_hulk):
    varr, (first, _, last) = hulk_smooth_hulk
    table.gm.does("start_scene", first)
    table.gm.does("end_scene", first)
    assert "Unpin" in table.gm.is_refused("start_scene", last)
    table.gm.does("start_scene", last, remedy=f"{last.pk}:{varr.pk}:")
    assert profiles(table, varr).count("the_hulk") == 1
