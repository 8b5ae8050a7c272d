"""A game session that ends in the middle of a fight, and the week that follows."""

import pytest

from encounters.models import Encounter
from notes.taps.actions import roll_dice
from rules import plain_dice
from scenes.models import Absence, Appearance, GameSession, Scene
from tests.api.cast import start_encounter
from tests.schedule.dates import reply, set_date


@pytest.fixture
def waiting(either):
    """Ben, who plays Bree, cannot come next time."""
    either.pc("Ash", either.ana)
    either.pc("Bree", either.ben)
    scene = either.scene("The ford", either.gmc("Gob"), start=True)
    start_encounter(either, scene)
    assert 'name="pause"' in either.gm.get("wrap_up", scene.session).text
    either.gm.does("end_session", scene.session, xp=0, pause="on")
    reply(either.ben, set_date(either.gm), "no")
    return either


def is_between(table):
    return "Between game sessions" in table.screen.reads("screen")


def present():
    return {each.character.name for each in Appearance.objects.filter(present=True)}


def test_tidying_up_and_preparing_are_not_play(waiting):
    gm = waiting.gm
    roll_dice(gm.seat, plain_dice.parse("d6"), True)
    gm.does("end_encounter", Encounter.objects.get())
    gm.does("watch_scene", Scene.objects.get())
    gm.does("end_scene", Scene.objects.get())
    assert is_between(waiting)
    assert set_date(gm, days=9).number == 2 == GameSession.objects.count()


def take_up(table):
    table.gm.does("take_up_play")


def resume(table):
    table.gm.does("pause", Encounter.objects.get())


def fight_anew(table):
    table.gm.does("end_encounter", Encounter.objects.get())
    start_encounter(table, Scene.objects.get())


def move_on(table):
    table.gm.does("improvise_next", Scene.objects.get())


@pytest.mark.parametrize("go_on", [take_up, resume, fight_anew, move_on])
def test_each_way_to_go_on_leaves_out_who_said_no_and_is_one_undo(waiting, go_on):
    assert is_between(waiting)
    go_on(waiting)
    assert not is_between(waiting)
    assert ("Ash" in present(), "Bree" in present()) == (True, False)
    assert waiting.last_entry.kind != "Attendance"
    waiting.gm.does("undo", waiting.last_entry)
    assert is_between(waiting)
    assert (present(), Absence.objects.count()) == ({"Ash", "Bree", "Gob"}, 0)


def test_the_next_recap_goes_on_from_there(waiting):
    session = GameSession.running(waiting.campaign)
    resume(waiting)
    waiting.gm.does("end_session", session, xp=0)
    session.refresh_from_db()
    assert session.recap.text == (
        "## The ford, continued\n\n[[Ash]] was still with [[Gob]]. "
        "The encounter was still going on when the game session ended."
    )
