"""The draft tells what the table saw, in the past tense."""

import pytest

from notes.models import Note
from rules.sixten.skills import Skill
from scenes.models import GameSession
from scenes.recap.prose import by_stem
from tests.loot.cast import give, prepare
from tests.secrecy.planted import whole_world, words_in
from tests.world.pages import page, shown


def recap(table, **more):
    session = GameSession.running(table.campaign)
    table.gm.does("end_session", session, **{"xp": 0} | more)
    session.refresh_from_db()
    return session.recap.text


def test_a_fight_is_told_with_its_close_call_its_fall_and_its_outcome(table):
    ash = table.pc("Ash", table.ana, weapon="plain", armor=0)
    table.gmc("Brute", deed=2, hp=3, weapon="plain")
    table.gm.does("adjust", ash, threshold="hp", amount=-6)
    current = table.battle(Brute="the_hulk")
    table.play(table.ana, ash, "5/6")
    table.resolve()
    table.gm.does("end_encounter", current.encounter)
    assert recap(table).split("\n\n")[-1] == (
        "A fight broke out. Ash was down to 3 HP. Ash felled Brute. "
        "The party won the fight after 1 round."
    )


def test_a_collision_is_told_with_what_it_taught(table):
    ash = table.pc("Ash", table.ana, action=2, battle=3)
    table.gmc("Brute", deed=2, hp=20)
    current = table.battle(Brute="the_hulk")
    table.play(table.ana, ash, "3,3,5/3,5")
    table.resolve()
    price = {"2-price": "damage", "2-amount": 1, "2-story": "the sword stuck in a post"}
    table.gm.does("count_on", current, beat="3/3", **price)
    told = "Disaster struck Ash: the sword stuck in a post. It taught Ash a point of Battle."
    assert told in recap(table)


def test_a_step_combat_is_told_too(either):
    if either.campaign.game == "step":
        either.pc("Ash", either.ana)
        either.combat(either.gmc("Cur"), reflexes=(7, 2))
        encounter = either.clash.encounter
    else:
        either.pc("Ash", either.ana)
        either.gmc("Cur")
        encounter = either.battle(Cur="the_hulk").encounter
    either.gm.does("end_encounter", encounter)
    assert recap(either).endswith("A fight broke out. The fight ended after 1 round.")


@pytest.mark.parametrize(
    ("is_known", "told"),
    [(True, "Ash came to hate Varr."), (False, "Ash found someone new to hate.")],
)
def test_a_new_hate_is_named_only_if_the_table_knows_of_it(table, is_known, told):
    ash = table.pc("Ash", table.ana, hate=1, hates=[""])
    table.scene("The ford", table.gmc("Varr"), start=True)
    table.ana.does("fill_slot", ash, skill=Skill.HATE, text="Varr", reason="The caravan")
    if is_known:
        table.ana.does("reveal_hate", ash, text="Varr", known="on")
    text = recap(table)
    assert text.endswith(told)
    assert "caravan" not in text


def test_loot_handouts_threads_and_quick_notes_stand_in_the_order_that_they_came(either):
    gm, ash = either.gm, either.pc("Ash", either.ana)
    quest = shown(either, "The bell", "thread", text="- [ ] Ask the ferrier\n- [ ] Go down")
    writ = page(either, "The writ", "handout")
    ford = either.scene("The ford", start=True)
    gm.does("set_scene_place", ford, place=shown(either, "Saltford", "place"))
    for name in ("Rope", "Lamp"):
        give(either, prepare(either, ford, name), ash)
    gm.does("share_note", writ, audience="everyone")
    gm.saves("edit_note", quest, text="- [x] Ask the ferrier\n- [ ] Go down")
    gm.does("note_or_whisper", mode="note", text="Nobody paid")
    gm.does("end_scene", ford)
    either.scene("The well", start=True)
    gm.does("set_thread_status", quest, status="done")
    assert recap(either, who=[ash.pk], xp=2).split("\n\n") == [
        "## The ford",
        "[[Ash]] was at [[Saltford]]. Ash got Rope and Lamp. The party was handed [[The writ]]. "
        "[[The bell]] moved a step on: “Ask the ferrier”. Nobody paid.",
        "## The well",
        "[[Ash]] was there. [[The bell]] was seen through.",
        "---",
        "[[Ash]] earned **2 XP**.",
    ]


def test_what_was_undone_unticked_or_taken_back_is_not_told(table):
    gm, ash = table.gm, table.pc("Ash", table.ana)
    quest = shown(table, "The bell", "thread", text="- [ ] Ask")
    ford = table.scene("The ford", start=True)
    give(table, prepare(table, ford, "Rope"), ash)
    gm.does("undo", table.last_entry)
    gm.does("share_note", shown(table, "The writ", "handout"), audience="gm")
    for box in "x ":
        gm.saves("edit_note", quest, text=f"- [{box}] Ask")
    assert recap(table) == "## The ford\n\n[[Ash]] was there."


def test_scenes_are_told_in_the_order_of_play_and_by_their_latest_names(table):
    ash = table.pc("Ash", table.ana)
    first, second = table.scene("Planned first", table.gmc("Varr")), table.scene("Planned second")
    for scene in (second, first):
        table.gm.does("start_scene", scene)
        table.gm.does("end_scene", scene)
    table.gm.does("rename_scene", first, title="The *ford*")
    table.gm.saves("edit_character", ash, name="Asha")
    assert recap(table).split("\n\n") == [
        "## Planned second",
        "[[Asha]] was there.",
        "## The \\*ford\\*",
        "[[Asha]] met [[Varr]].",
    ]


def test_the_hidden_are_left_out_and_the_disguised_keep_their_alias(table):
    table.pc("Ash", table.ana)
    lurker, elder = table.gmc("Lurker"), table.gmc("Elder")
    scene = table.scene("The ford", lurker, elder)
    table.gm.does("mask", table.appearance(scene, lurker), hidden="on")
    table.gm.does("mask", table.appearance(scene, elder), alias="A beggar")
    table.gm.does("start_scene", scene)
    for gmc in (lurker, elder):
        table.gm.does("meet_fate", gmc, fate="dead")
    assert recap(table) == "## The ford\n\n[[Ash]] met A beggar. A beggar died."


def test_it_has_no_planted_secret(either):
    whole_world(either)
    text = recap(either)
    assert "Ash got Rope" in text
    assert words_in(text.encode()) == set()
    assert Note.objects.latest("pk").audience == "gm"


def test_a_reveal_is_told_after_the_meeting_and_one_who_hides_later_was_still_met(table):
    table.pc("Ash", table.ana)
    lurker, elder, thief = (table.gmc(name) for name in ("Lurker", "Elder", "Thief"))
    scene = table.scene("The ford", lurker, elder, thief)
    table.gm.does("mask", table.appearance(scene, lurker), hidden="on")
    table.gm.does("mask", table.appearance(scene, elder), alias="A beggar")
    table.gm.does("start_scene", scene)
    table.gm.does("reveal", table.appearance(scene, lurker))
    table.gm.does("reveal", table.appearance(scene, elder), name="on")
    table.gm.does("mask", table.appearance(scene, thief), hidden="on")
    assert recap(table).split("\n\n")[1] == (
        "[[Ash]] met [[Thief]] and A beggar. Lurker came into view. "
        "A beggar turned out to be Elder."
    )


@pytest.mark.parametrize("secret", ["%%he is *it*%%", "%%he is *it*"])
def test_a_quick_note_keeps_its_links_and_its_secrets(table, secret):
    table.scene("The ford", start=True)
    table.gm.does("note_or_whisper", mode="note", text=f"Ask [[Elder]] {secret}")
    assert recap(table) == "## The ford\n\nAsk [[Elder]]. %%he is \\*it\\*%%"


def test_a_scene_from_last_time_that_was_only_closed_is_not_told(table):
    ford = table.scene("The ford", start=True)
    recap(table)
    table.gm.does("end_scene", ford)
    table.scene("The camp", start=True)
    assert recap(table) == "## The camp"


def test_numbered_names_are_counted():
    names = ["Raider 1", "Varr", "Raider 2", "Raider 4", "Hound 1", "Hound 3", "Rope", "Rope"]
    assert by_stem(names) == ["Raider × 3", "Varr", "Hound 1 and 3", "Rope × 2"]


def test_someone_is_met_again_only_under_the_same_name(table):
    table.pc("Ash", table.ana)
    varr = table.gmc("Varr")
    for title in "ABC":
        scene = table.scene(title, varr)
        if title == "C":
            table.gm.does("mask", table.appearance(scene, varr), alias="A beggar")
        table.gm.does("start_scene", scene)
        table.gm.does("end_scene", scene)
    assert recap(table).split("\n\n")[1::2] == [
        "[[Ash]] met [[Varr]].",
        "[[Ash]] met [[Varr]] again.",
        "[[Ash]] met A beggar.",
    ]


def test_someone_is_met_again_in_a_later_game_session_unless_they_were_disguised(table):
    table.pc("Ash", table.ana)
    varr, spy = table.gmc("Varr"), table.gmc("Spy")
    first = table.scene("A", varr, spy)
    table.gm.does("mask", table.appearance(first, spy), alias="A beggar")
    table.gm.does("start_scene", first)
    table.gm.does("end_scene", first)
    recap(table)
    second = table.scene("B", varr, spy)
    table.gm.does("set_scene_place", second, title="The ford")
    Note.objects.filter(title="The ford").update(audience="everyone")
    table.gm.does("start_scene", second)
    told = "[[Ash]] met [[Varr]] again at [[The ford|the ford]], along with A beggar."
    assert told in recap(table)
