import pytest

from rules.sixten.sheet import Slot
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold

STEPS = {
    "bold": {"bold", "smug", "sullen", "enraged"},  # and Rhapsodic, if the GM confirms it
    "rhapsodic": {"rhapsodic", "smug"},
    "smug": {"smug", "bold"},
    "sullen": {"sullen", "bold"},
    "enraged": {"enraged", "sullen"},
}


def in_scene(table, **spec):
    ash = table.pc("Ash", table.ana, **spec)
    scene = table.scene("Camp", start=True)
    return ash, scene, table.appearance(scene, ash)


@pytest.mark.parametrize("mood", STEPS)
def test_a_player_takes_one_step_however_often_she_changes_her_mind(table, mood):
    ash, _, here = in_scene(table, mood=mood)
    reached = set()
    for wanted in [*STEPS, *STEPS]:
        table.ana.post("choose_mood", here, mood=wanted)
        reached.add(table.sheet(ash).mood)
    assert reached == STEPS[mood]


def test_a_forbidden_mood_says_why(table):
    _, _, here = in_scene(table, mood="enraged")
    why = "Enraged leads only to Enraged or Sullen"
    assert why in table.ana.reads("play")
    assert why in table.ana.is_refused("choose_mood", here, mood="bold")


def test_rhapsodic_waits_for_the_gm(table):
    ash, _, here = in_scene(table)
    table.ana.does("choose_mood", here, mood="rhapsodic")
    assert table.sheet(ash).mood == "bold"
    assert "Ash asks to turn Rhapsodic" in table.gm.reads("scenes")
    table.gm.does("choose_mood", here, mood="rhapsodic")
    assert table.sheet(ash).mood == "rhapsodic"


def test_the_first_roll_settles_the_mood(table):
    ash, _ = table.pc("Ash", table.ana), table.pc("Bree")
    current = table.battle()
    here = table.appearance(current.encounter.scene, ash)
    table.ana.does("choose_mood", here, mood="enraged")
    assert "1d6 / 2d10" in table.ana.reads("play")
    table.ana.does("roll", current, ash)
    assert "first roll" in table.ana.is_refused("choose_mood", here, mood="bold")


def test_a_planned_mood_is_a_suggestion_and_silence_keeps_the_current_one(table):
    ash = table.pc("Ash", table.ana)
    scene = table.scene("Camp")
    table.gm.does("plan_mood", table.appearance(scene, ash), mood="rhapsodic")
    table.gm.does("start_scene", scene)
    assert table.sheet(ash).mood == "bold"
    assert "The GM suggests Rhapsodic" in table.ana.reads("play")
    table.ana.does("choose_mood", table.appearance(scene, ash), mood="rhapsodic")
    assert table.sheet(ash).mood == "rhapsodic"


def test_a_plan_follows_the_steps_unless_it_is_forced(table):
    ash = table.pc("Ash", table.ana, mood="enraged")
    first, second = (table.appearance(table.scene(title), ash) for title in "AB")
    assert "leads only to" in table.gm.is_refused("plan_mood", first, mood="bold")
    table.gm.does("plan_mood", second, mood="bold")
    table.gm.does("plan_mood", first, mood="enraged")
    assert "out of reach" in table.gm.reads("scenes")
    table.gm.does("plan_mood", first, mood="smug", forced="on")
    table.gm.does("start_scene", first.scene)
    assert table.sheet(ash).mood == "smug"
    assert "forced" in table.ana.is_refused("choose_mood", first, mood="sullen")


def test_a_new_love_forces_the_next_scene_in_which_she_appears(table):
    ash = table.pc("Ash", table.ana, mood="sullen", loves=[""])
    assert ash.sheet.slots[Skill.LOVE] == (Slot(),)
    table.ana.does("fill_slot", ash, skill="love", text="The sea")
    missed = table.scene("Elsewhere")
    table.gm.does("remove_from_cast", table.appearance(missed, ash))
    table.gm.does("start_scene", missed)
    assert table.sheet(ash).mood == "sullen"
    table.scene("Shore", start=True)
    assert (table.sheet(ash).mood, table.sheet(ash).next_mood) == ("rhapsodic", None)


@pytest.mark.parametrize(
    ("mood", "after"),
    [("bold", [9, 8, 8]), ("sullen", [8, 9, 8]), ("smug", [8, 8, 9]), ("enraged", [8, 8, 8])],
)
def test_a_mood_kept_all_scene_restores_its_point_once(table, mood, after):
    ash, scene, here = in_scene(table)
    for threshold in Threshold:
        table.ana.does("adjust", ash, threshold=threshold, amount=-2)
    table.ana.does("choose_mood", here, mood=mood)
    table.gm.does("end_scene", scene)
    table.gm.is_refused("end_scene", scene)
    assert [table.sheet(ash).thresholds[each].now for each in Threshold] == after


def test_a_mood_that_changed_restores_nothing(table):
    ash, scene, _ = in_scene(table)
    table.ana.does("adjust", ash, threshold="hp", amount=-2)
    table.gm.does("force_mood", ash, mood="sullen")
    table.gm.does("force_mood", ash, mood="bold")
    table.gm.does("end_scene", scene)
    assert table.hp(ash) == 8


def test_the_gm_sets_a_gmcs_mood_freely(table):
    varr = table.gmc("Varr", mood="enraged")
    scene = table.scene("Camp", varr)
    table.gm.does("plan_mood", table.appearance(scene, varr), mood="rhapsodic")
    table.gm.does("start_scene", scene)
    assert table.sheet(varr).mood == "rhapsodic"
    table.gm.does("force_mood", varr, mood="sullen")
    assert table.sheet(varr).mood == "sullen"
