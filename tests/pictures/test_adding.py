from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns import child_process, images
from campaigns.models import Picture
from campaigns.pictures import redrawing
from notes import pictures
from notes.pictures import adding, naming
from tests.files.drawing import saved
from tests.pictures.files import COLOURS, fetched, plain, png, stored, uploaded

ROUTES = ("small_picture", "picture", "full_picture")


def sizes(person, picture):
    return [fetched(person, picture, route).size for route in ROUTES]


@pytest.fixture
def children(monkeypatch):
    """A line for each child process that is started."""
    started, ask = [], child_process.ask
    monkeypatch.setattr(child_process, "ask", lambda *given: started.append(given) or ask(*given))
    return started


@pytest.mark.parametrize("is_photo", [False, True])
def test_the_pictures_of_these_tests_still_differ_when_redrawn(is_photo):
    assert len({redrawing.encoded(plain(), is_photo) for _ in COLOURS}) == len(COLOURS)


def test_a_gms_picture_has_three_sizes_of_which_the_largest_suits_a_map(table):
    picture = uploaded(table.gm, "coast.png", png((10_000, 500)))
    assert sizes(table.gm, picture) == [(640, 32), (1920, 96), (8000, 400)]
    assert pictures.measured(picture) == (8000, 400)


def test_a_players_picture_keeps_its_full_size_only_as_a_map(table):
    data = png((3840, 100))
    picture = uploaded(table.ana, "coast.png", data)
    assert fetched(table.ana, picture, "full_picture").size == (1920, 50)
    assert uploaded(table.ana, "coast.png", data, for_map="on") == picture
    assert sizes(table.ana, picture) == [(640, 17), (1920, 50), (3840, 100)]


def test_every_size_keeps_its_transparency(table):
    ghost = Image.new("RGBA", (2400, 120), (0, 0, 0, 0))
    ghost.paste((200, 30, 30, 255), (1200, 0, 2400, 120))
    picture = uploaded(table.gm, "ghost.png", saved(ghost, "PNG"))
    for route in ROUTES:
        shown = fetched(table.gm, picture, route)
        assert [shown.getpixel((x, 5))[3] for x in (5, shown.width - 5)] == [0, 255]
    assert images.vetted(bytes(picture.full), images.MAP_SIZE) == bytes(picture.full)


def test_the_same_file_is_stored_once_and_not_redrawn(table, children):
    data = png()
    first = uploaded(table.gm, "harbour.png", data)
    table.gm.does("delete_image", first)
    again = uploaded(table.gm, "copy.png", data)
    assert (again, again.name, again.deleted_at) == (first, "harbour.png", None)
    assert len(children) == 1


def test_many_are_redrawn_in_one_child_and_a_bad_one_stops_nothing(table, children):
    twin = png()
    files = [("a/map.png", twin), ("bad.png", b"no"), ("b\\map.png", png()), ("twin.png", twin)]
    first, bad, second, third = pictures.add_many(table.gm.seat, files)
    assert (first.name, second.name, third) == ("map.png", "map 2.png", first)
    assert "damaged" in str(bad)
    assert len(children) == 1


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("Map [v2] #3|b.PNG", "Map v2 3 b.PNG"),
        ("scan", "scan.jpg"),
        (".png", "picture.png"),
        ("100%%%.gif", "100 %.gif"),
        ("x" * 300 + ".png", "x" * naming.STEM_LENGTH + ".png"),
    ],
)
def test_a_name_is_made_fit_to_stand_in_a_link(given, kept):
    assert naming.fit(given, ".jpg") == kept


def test_a_refusal_names_the_file(table):
    file = SimpleUploadedFile("notes.txt", b"words")
    assert "notes.txt: That file is damaged" in table.gm.is_refused(
        "upload_to_library", picture=file
    )


@pytest.mark.parametrize(
    ("limit", "words"), [("PLAYER_PICTURES", "0 pictures"), ("PLAYER_MEGABYTES", "0 MB")]
)
def test_a_player_has_limits_that_the_gm_has_not(table, monkeypatch, limit, words):
    monkeypatch.setattr(adding, limit, 0)
    file = SimpleUploadedFile("me.png", png())
    assert f"at most {words}" in table.ana.is_refused("upload_to_library", picture=file)
    assert uploaded(table.gm, "me.png").name == "me.png"


def test_an_older_picture_gets_its_measures_and_small_size_when_first_needed(table):
    picture = stored(table.gm, "", size=(1600, 900))
    assert fetched(table.gm, picture, "small_picture").size == (640, 360)
    picture = Picture.objects.get()
    assert (picture.width, picture.height) == (1600, 900)
    assert Image.open(BytesIO(picture.small)).size == (640, 360)
