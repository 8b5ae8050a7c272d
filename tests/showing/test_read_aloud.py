import pytest

from notes import exposure, tasks
from notes.models import Note, Part
from tests.maps.area import a_picture
from tests.secrecy.walking import ViewingAs


@pytest.fixture
def gate(either):
    either.pc("Ash", either.ana)
    bree = either.pc("Bree", either.ben)
    scene = either.scene("The gate")
    either.gm.does("remove_from_cast", either.appearance(scene, bree))
    either.gm.saves("edit_scene", scene, aloud="Salt everywhere. %%And hemlock.%% ![[tan.png]]")
    either.gm.does("start_scene", scene)
    return scene


def test_those_in_the_scene_get_it_once_the_gm_sends_it(either, gate):
    picture = a_picture(either)
    assert "Salt everywhere" not in either.ana.reads("play")
    assert either.ana.get("picture", picture).status_code == 404
    either.gm.does("send_read_aloud", gate, on="on")
    for person in (either.ana, ViewingAs(either.gm, either.ana.seat)):
        assert "Salt everywhere" in person.reads("play")
        assert "hemlock" not in person.reads("play")
        assert person.get("picture", picture).status_code == 200
    assert "Salt everywhere" not in either.ben.reads("play") + either.screen.reads("screen")
    assert either.ben.get("picture", picture).status_code == 404
    either.gm.does("send_read_aloud", gate)
    assert "Salt everywhere" not in either.ana.reads("play")


def test_a_scene_that_starts_afresh_holds_it_back(either, gate):
    either.gm.does("send_read_aloud", gate, on="on")
    either.gm.does("undo", either.last_entry)
    assert "not being played" in either.gm.is_refused("send_read_aloud", gate, on="on")
    either.gm.does("start_scene", gate)
    assert "Salt everywhere" not in either.ana.reads("play")


def test_it_counts_as_a_text_that_players_read(either, gate):
    text = Note.objects.get(part=Part.ALOUD)
    assert exposure.may_be_read(text)
    answer = either.gm.does("reveal_passage", text, stamp=tasks.stamp(text.text), number=0)
    assert b"Players in this scene can read it" in answer.content
