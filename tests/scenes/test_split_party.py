"""Two scenes at once, and scenes that go on into another game session."""

import pytest

from notes.models import Note
from scenes.models import GameSession, Scene


@pytest.fixture
def split(table):
    ash, bree = table.pc("Ash", table.ana), table.pc("Bree", table.ben)
    cur = table.gmc("Cur")
    ford = table.scene("The ford", cur, start=True)
    table.gm.does("improvise", split="on", going=[bree.pk])
    return ash, bree, cur, ford, Scene.objects.latest("pk")


def test_the_recap_files_each_event_under_the_scene_it_happened_in(table, split):
    _, bree, cur, ford, side = split
    table.gm.does("start_encounter", ford)
    table.gm.does("meet_fate", cur, fate="dead")
    table.gm.does("add_to_cast", ford, character=bree)
    table.gm.does("add_to_cast", side, character=bree)
    table.gm.does("meet_fate", bree, fate="dead")
    table.gm.does("end_session", ford.session, xp=0)
    assert Note.objects.get().text.split("\n\n") == [
        "## The ford",
        "The party met [[Cur]].",
        "A fight broke out. Cur died. The fight was still going on when the game session ended.",
        "## Improvised scene 1",
        "[[Bree]] was there. Bree died.",
    ]


def test_pcs_whose_side_scene_ends_are_offered_the_way_back(table, split):
    _, bree, _, ford, side = split
    table.gm.does("end_scene", side)
    assert "Bree is in no scene. Bring Bree in" in table.gm.reads("play")
    table.gm.does("add_to_cast", ford, character=bree)
    assert "is in no scene" not in table.gm.reads("play")


def test_a_pc_who_was_left_out_of_a_scene_on_purpose_is_not_offered(table):
    _, bree = table.pc("Ash"), table.pc("Bree")
    table.gm.does("end_scene", table.scene("Before", start=True))
    scene = table.scene("Alone")
    table.gm.does("remove_from_cast", table.appearance(scene, bree))
    table.gm.does("start_scene", scene)
    assert "Bring Bree in" not in table.gm.reads("play")


@pytest.mark.parametrize("from_the_start", [True, False])
def test_a_pc_who_was_absent_from_a_carried_scene_is_offered_it(table, from_the_start):
    ash, bree = table.pc("Ash"), table.pc("Bree")
    table.gm.does("end_scene", table.scene("Before", start=True))
    scene = table.scene("The ford", start=not from_the_start)
    table.gm.does("mark_absent", bree, on="on")
    if from_the_start:
        table.gm.does("start_scene", scene)
    assert "Bring Bree in" not in table.gm.reads("play")
    table.gm.does("end_session", scene.session, xp=0)
    assert "Bring Bree in" in table.gm.reads("play")
    table.gm.does("end_scene", scene)
    party = table.gm.get("wrap_up", GameSession.running(table.campaign)).context["party"]
    assert party == [(ash, True), (bree, False)]


def test_ending_a_game_session_leaves_the_gms_own_recap_alone(table):
    scene = table.scene("A", start=True)
    own = table.note("Recap of game session 1", "In my own words")
    table.gm.does("end_session", scene.session, xp=0)
    table.gm.does("undo", table.last_entry)
    table.gm.does("end_session", scene.session, xp=0)
    titles = [note.title for note in Note.objects.order_by("pk")]
    assert titles == [own.title, f"{own.title}, from the log"]


def test_the_offer_ends_once_the_gm_has_taken_the_pc_out_again(table, split):
    _, bree, _, ford, side = split
    table.gm.does("end_scene", side)
    table.gm.does("add_to_cast", ford, character=bree)
    table.gm.does("remove_from_cast", table.appearance(ford, bree))
    assert "Bring Bree in" not in table.gm.reads("play")


def test_the_recap_of_a_carried_scene_lists_those_who_were_in_it_that_evening(table):
    _, bree, cur = table.pc("Ash"), table.pc("Bree"), table.gmc("Cur")
    scene = table.scene("The ford", cur, start=True)
    table.gm.does("remove_from_cast", table.appearance(scene, cur))
    table.gm.does("end_session", scene.session, xp=0)
    table.gm.does("mark_absent", bree, on="on")
    table.gm.does("end_session", GameSession.running(table.campaign), xp=0)
    assert Note.objects.latest("pk").text == "## The ford, continued\n\n[[Ash]] was there."
