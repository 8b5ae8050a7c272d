"""The GM's Play page in a scene, and between scenes."""

import re

import pytest

from encounters.models import Encounter
from scenes.models import Scene


def main_buttons(table):
    html = table.gm.get("play").content.decode()
    found = re.findall(r'<(a|button)\b[^>]*class="[^"]*\bprimary\b[^>]*>(.*?)</\1>', html, re.S)
    return [" ".join(re.sub(r"<[^>]+>", " ", label).split()) for _, label in found]


def open_scene(table, kind, *gmcs):
    scene = table.scene("Market", *gmcs, start=True)
    if kind:
        table.gm.does("set_scene_kind", scene, kind=kind)
    return scene


@pytest.mark.parametrize(
    ("kind", "label"),
    [
        ("talk", "Call for a roll"),
        ("explore", "Call for a roll"),
        ("argument", "Argue by Persuasion"),
        ("fight", "Start Battle"),
        ("chase", "Start the chase"),
        ("", "Start Battle"),
    ],
)
def test_a_scenes_kind_sets_its_main_button(table, kind, label):
    table.pc("Ash")
    open_scene(table, kind, table.gmc("Varr"))
    assert main_buttons(table) == [label]


def test_with_nobody_to_fight_the_main_button_calls_for_a_roll(either):
    either.pc("Ash")
    varr = either.gmc("Varr")
    scene = open_scene(either, "fight", varr)
    assert main_buttons(either)[0].startswith("Start ")
    either.gm.does("take_side", either.appearance(scene, varr), side="party")
    assert main_buttons(either) == ["Call for a roll"]


def test_between_scenes_the_main_button_leads_on(either):
    assert main_buttons(either) == ["Make the cast"]
    either.pc("Ash")
    scene = either.scene("Market", either.gmc("Varr"))
    assert main_buttons(either) == ["Start Market"]
    either.gm.does("start_scene", scene)
    either.gm.does("end_scene", scene)
    assert main_buttons(either) == ["Plan the next scene"]


def test_a_card_has_the_role_and_the_want_and_the_drawer_has_the_rest(either):
    varr = either.gmc("Varr")
    type(varr).objects.filter(pk=varr.pk).update(role="Toll collector", wants="a third")
    open_scene(either, "talk", varr)
    page = either.gm.reads("play")
    assert "Varr Toll collector Neutral Wants a third" in page
    assert "Remove from scene" not in page
    assert "Remove from scene" in either.gm.reads("play", drawer="fighter", **{"as": varr.pk})


def test_a_pull_moves_the_next_sets_on(table):
    varr = table.gmc("Varr")
    appearance = table.appearance(open_scene(table, "talk", varr), varr)
    table.gm.does("pull", appearance, stat="action", place=0)
    [card] = table.gm.get("play").context["gmcs"]
    assert card.details.coming == appearance.plan.profile.pull(1, 3)


def test_a_pull_stays_among_the_latest_rolls_until_it_is_undone(table):
    table.pc("Ash", table.ana)
    varr = table.gmc("Varr")
    appearance = table.appearance(open_scene(table, "talk", varr), varr)
    table.gm.does("pull", appearance, stat="action", place=0)
    assert "Latest rolls Varr: Deed" in table.gm.reads("play")
    assert "Deed" not in table.ana.reads("play") + table.screen.reads("screen")
    table.gm.does("undo", table.last_entry)
    assert "Latest rolls" not in table.gm.reads("play")


def test_a_pc_card_has_all_three_thresholds(table):
    ash = table.pc("Ash")
    open_scene(table, "talk")
    most = table.sheet(ash).thresholds["eq"].most
    table.gm.does("adjust", ash, threshold="eq", amount=2 - most)
    assert re.search(rf"Ash HP \d+ Skep \d+ Eq 2 /{most}", table.gm.reads("play"))


def test_a_scene_and_a_fight_have_the_same_menu(either):
    either.pc("Ash", either.ana)
    scene = open_scene(either, "", either.gmc("Varr"))
    in_the_scene = either.gm.reads("play")
    either.gm.does("start_encounter", scene)
    for page in (in_the_scene, either.gm.reads("play")):
        for words in ("+1 hour", "Ash Ana · here", "health as", "Rest and XP", "End the game"):
            assert words in page


def test_another_fight_can_run_while_one_is_paused(either):
    ash, _, wolf = either.pc("Ash"), either.pc("Bree"), either.gmc("Wolf")
    scene = open_scene(either, "", either.gmc("Varr"), wolf)
    either.gm.does("start_encounter", scene)
    first = Encounter.objects.get()
    either.gm.does("pause", first, on="on")
    assert "To run another meanwhile, split off" in either.gm.reads("play")

    either.gm.does("improvise", split="on", going=[ash.pk, wolf.pk])
    aside = Scene.objects.latest("pk")
    either.gm.does("start_encounter", aside)
    assert Encounter.running(either.campaign).count() == 2
    either.gm.does("end_scene", aside)

    assert "Bring Ash in" in either.gm.reads("play")
    either.gm.does("add_to_cast", scene, character=ash)
    assert main_buttons(either) == ["Resume round 1"]
    either.gm.does("pause", first)
    assert "Round 1" in either.gm.reads("play")
    assert either.appearance(scene, ash).present
