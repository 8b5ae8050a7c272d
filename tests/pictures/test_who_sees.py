"""Who may see a picture follows from where it is shown."""

import pytest

from campaigns.history.transaction import write
from campaigns.models import Picture
from characters.models import Character
from notes import actions
from notes.links import LinkIndex
from notes.models import Note, Part
from scenes.actions import playing
from scenes.models import Illustration
from tests.pictures.files import png, sees, stored, uploaded

NAME = "traitor.png"
SHOWN = f"![[{NAME}]]"


@pytest.fixture
def picture(table):
    return stored(table.gm, NAME)


def viewers(table, picture):
    return {name for name in ("gm", "ana", "ben", "screen") if sees(getattr(table, name), picture)}


def page(person, route, *rows, **query):
    return person.get(route, *rows, **query).content.decode()


def test_a_public_passage_shows_it_without_its_name(table, picture):
    note = table.note("Inn", f"A face. {SHOWN}", audience="everyone")
    assert viewers(table, picture) == {"gm", "ana", "ben", "screen"}
    assert f"/images/{picture.pk}/" in page(table.ana, "note", note)
    for html in (
        page(table.ana, "note", note),
        page(table.ana, "notes"),
        page(table.ana, "pictures", picture=picture.pk),
        page(table.ana, "picture_choices"),
        page(table.ana, "link_names", q="tr"),
        page(table.ana, "preview_link", "note", note),
        str(table.ana.get("picture", picture).headers),
    ):
        assert "traitor" not in html
    assert "No picture has such a name" in table.ana.reads("pictures", q="traitor")
    assert note.get_absolute_url() not in page(table.ana, "search", q="traitor")


@pytest.mark.parametrize(
    "text", [f"%%{SHOWN}%%", f"> [!secret]\n> {SHOWN}", f"%% {SHOWN}", f"`{SHOWN}`"]
)
def test_a_secret_passage_or_code_does_not(table, picture, text):
    table.note("Inn", text, audience="everyone")
    assert viewers(table, picture) == {"gm"}


def test_a_note_for_chosen_players_shows_it_to_them(table, picture):
    note = table.note("Inn", SHOWN)
    assert viewers(table, picture) == {"gm"}
    table.gm.does("share_note", note, audience="chosen", readers=[table.ben.seat.pk])
    assert viewers(table, picture) == {"gm", "ben"}


def test_an_embed_shows_it_only_if_its_note_can_be_read(table, picture):
    inner = table.note("Face", SHOWN)
    outer = table.note("Inn", "![[Face]]", audience="everyone")
    assert viewers(table, picture) == {"gm"}
    table.gm.does("share_note", inner, audience="everyone")
    assert f"/images/{picture.pk}/" in page(table.ana, "note", outer)
    assert sees(table.ana, picture)


def test_the_bin_and_an_earlier_version_do_not(table, picture):
    note = table.note("Inn", SHOWN, audience="everyone")
    table.gm.does("delete_note", note)
    assert viewers(table, picture) == {"gm"}
    table.gm.does("restore_note", note)
    table.gm.saves("edit_note", note, text="No face.")
    assert viewers(table, picture) == {"gm"}


@pytest.mark.parametrize("column", ["cover", "map"])
def test_a_cover_or_a_map_goes_with_its_note(table, picture, column):
    note = table.note("Inn")
    Note.objects.update(**{column: picture})
    assert viewers(table, picture) == {"gm"}
    table.gm.does("share_note", note, audience="everyone")
    assert sees(table.ana, picture)


def test_a_scenes_picture_is_seen_while_it_is_on_show(table, picture):
    scene = table.scene("Ambush", start=True)
    table.gm.does("add_picture", scene, picture_id=picture)
    assert "already" in table.gm.is_refused("add_picture", scene, picture_id=picture)
    assert viewers(table, picture) == {"gm"}
    table.gm.does("show_picture", Illustration.objects.get(), on="on")
    assert viewers(table, picture) == {"gm", "ana", "ben", "screen"}
    table.gm.does("undo", table.last_entry)
    assert viewers(table, picture) == {"gm"}


@pytest.mark.parametrize("place", ["portrait", "public text"])
def test_a_gmcs_picture_is_seen_once_met_without_a_disguise(table, picture, place):
    brute = table.gmc("Brute")
    if place == "portrait":
        table.gm.does("set_portrait", brute, picture_id=picture)
    else:
        with write(table.gm.seat):
            actions.set_about(LinkIndex(table.gm.seat), "character", brute.pk, SHOWN, Part.PUBLIC)
    assert viewers(table, picture) == {"gm"}
    scene = table.scene("Ambush", brute)
    table.gm.does("mask", table.appearance(scene, brute), alias="A pedlar")
    playing.start_scene(table.gm.seat, scene)
    assert viewers(table, picture) == {"gm"}
    table.gm.does("reveal", table.appearance(scene, brute), name="on")
    assert sees(table.ana, picture)


def test_a_player_who_guesses_its_name_learns_nothing(table, picture):
    def shown(name):
        note = table.note(name[0], f"![[{name}]]", by=table.ana, audience="everyone")
        return LinkIndex(table.ana.seat).html(note).replace(name, "")

    assert shown(NAME) == shown("nothing.png")
    assert viewers(table, picture) == {"gm"}
    assert uploaded(table.ana, NAME).name == NAME


def test_a_guess_gains_nothing_when_the_gm_edits_or_restores_that_note(table, picture):
    note = table.note("Journal", SHOWN, by=table.ana, audience="everyone")
    table.gm.saves("edit_note", note, text=f"{SHOWN} Well played.")
    assert viewers(table, picture) == {"gm"}
    table.ana.saves("edit_note", note, text="Nothing.")
    table.gm.does("restore_version", note, version=1)
    assert viewers(table, picture) == {"gm"}


def test_a_guess_gains_nothing_from_an_upload_or_a_rename(table):
    table.note("Journal", f"{SHOWN} ![[duke.png]]", by=table.ana, audience="everyone")
    picture = uploaded(table.gm, NAME)
    table.gm.does("rename_image", picture, name="duke")
    table.ana.saves("edit_note", table.note("duke.png", by=table.ana), title="Other")
    assert viewers(table, picture) == {"gm"}


def test_the_gm_can_show_one_in_a_players_note(table, picture):
    note = table.note("Journal", "Day one.", by=table.ana, audience="everyone")
    table.gm.saves("edit_note", note, text=f"Day one. {SHOWN}")
    table.ana.saves("edit_note", note, text=f"Day one. {SHOWN} Day two.")
    assert sees(table.ben, picture)


def test_a_player_cannot_choose_one_by_its_number(table, picture):
    ash = table.pc("Ash", table.ana)
    refusals = {table.ana.is_refused("set_portrait", ash, picture_id=pk) for pk in (picture, 999)}
    assert len(refusals) == 1
    assert Character.objects.get().portrait is None


def test_the_same_file_from_a_player_is_another_picture(table):
    data = png()
    secret = uploaded(table.gm, NAME, data)
    assert uploaded(table.ana, "mine.png", data).name == "mine.png"
    assert viewers(table, secret) == {"gm"}


def test_a_players_private_picture_is_not_the_gms_to_see(table):
    picture = stored(table.ana, "plot.png")
    note = table.note("Plot", "![[plot.png]]", by=table.ana)
    table.note("Guess", f"![[plot.png]] ![[picture-{picture.pk}.jpg]]")
    assert viewers(table, picture) == {"ana"}
    as_ana = f"/as/{table.ana.seat.pk}"
    assert table.gm.client.get(as_ana + table.gm.url("picture", picture)).status_code == 404
    for prefix in ("", as_ana):
        assert b"/images/" not in table.gm.client.get(prefix + table.gm.url("pictures")).content
    table.ana.does("share_note", note, audience="gm")
    assert viewers(table, picture) == {"ana", "gm"}
    table.ana.does("delete_image", picture)
    assert b"plot.png" not in table.gm.client.get(as_ana + table.gm.url("bin")).content


def test_a_link_that_came_first_finds_its_picture(table):
    table.note("Inn", f"![[art/{NAME.upper()}]]", audience="everyone")
    assert sees(table.ana, uploaded(table.gm, NAME))


def test_a_browser_asks_again_each_time_and_is_refused_once_it_is_unshared(table, picture):
    note = table.note("Inn", SHOWN, audience="everyone")
    first = table.ana.get("picture", picture)
    assert first["Cache-Control"] == "private, no-cache"

    def again():
        headers = {"If-None-Match": first["ETag"]}
        return table.ana.client.get(table.ana.url("picture", picture), headers=headers).status_code

    assert again() == 304
    table.gm.does("share_note", note, audience="gm")
    assert again() == 404
    assert Picture.objects.count() == 1
