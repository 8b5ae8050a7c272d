import pytest

from notes.models import Note
from tests.pictures.files import sees, stored


def preview(person, text, **more):
    return person.does("preview_text", text=text, **more).json()


def test_the_writers_preview_has_the_secrets_and_saves_nothing(either):
    html = preview(either.gm, "**Mill** %%The reeve%%")["html"]
    assert "<strong>Mill</strong>" in html
    assert "The reeve" in html
    assert not Note.objects.exists()


def test_the_players_preview_has_their_links_embeds_and_pictures(table):
    open_note = table.note("Inn", "Warm beds. %%Fleas.%%", audience="everyone")
    closed = table.note("Lair", "Bones.")
    shown, hidden = stored(table.gm, "inn.png"), stored(table.gm, "face.png")
    text = "[[Inn]] [[Lair]] ![[inn.png]] %%![[face.png]]%%\n\n![[Inn]]\n\n![[Lair]]"
    answer = preview(table.gm, text, for_players="on")
    for there in (open_note.get_absolute_url(), "Warm beds", f"/images/{shown.pk}/"):
        assert there in answer["html"]
    for absent in (closed.get_absolute_url(), "Bones", "Fleas", f"/images/{hidden.pk}/"):
        assert absent not in answer["html"]
    assert "1 secret passage is left out" in answer["caption"]
    assert not sees(table.ana, shown)


def test_a_note_for_one_player_is_previewed_as_that_player(table):
    dream, letter = table.note("Dream"), table.note("Letter")
    for note in (dream, letter):
        table.gm.does("share_note", note, audience="chosen", readers=[table.ben.seat.pk])
    answer = preview(table.gm, "[[Dream]]", note=letter, for_players="on")
    assert dream.get_absolute_url() in answer["html"]
    assert answer["caption"] == "As Ben sees it."


def test_a_player_previews_only_what_is_theirs_to_write(table):
    hidden, shared = table.note("Lair", "Bones."), table.note("Inn", audience="everyone")
    picture = stored(table.gm, "face.png")
    html = preview(table.ana, "![[Lair]] ![[face.png]]")["html"]
    assert "Bones" not in html
    assert f"/images/{picture.pk}/" not in html
    assert table.ana.post("preview_text", text="x", note=hidden).status_code == 404
    assert table.ana.post("preview_text", text="x", note=shared).status_code == 403
    assert table.ana.post("preview_text", text="x", for_players="on").status_code == 403
    assert "As the players see it" not in table.ana.reads("new_note")


def test_a_text_past_a_limit_is_refused_with_the_reason(table):
    assert "limit is 100000" in table.gm.is_refused("preview_text", text="x" * 100_001)


def test_a_notes_card_has_its_cover_kind_and_public_words(table):
    note = table.note("Inn", "%%Fleas.%% Warm beds.", audience="everyone")
    cover = stored(table.gm, "fleas.png")
    Note.objects.update(cover=cover, page_kind="place")
    assert table.ana.reads("preview_link", "note", note) == "Place Inn Warm beds."
    card = table.ana.get("preview_link", "note", note).content.decode()
    assert table.ana.url("small_picture", cover) in card
    assert "fleas" not in card.lower()


@pytest.mark.parametrize("kind", ["note", "character", "scene", "picture"])
def test_there_is_no_card_for_what_the_viewer_cannot_open(table, kind):
    rows = {
        "note": table.note("Lair"),
        "character": table.gmc("Brute"),
        "scene": table.scene("Ambush"),
        "picture": stored(table.gm, "face.png"),
    }
    assert table.ana.get("preview_link", kind, rows[kind]).status_code == 404
    assert (table.gm.get("preview_link", kind, rows[kind]).status_code == 200) is (
        kind != "picture"
    )


def test_only_the_gms_card_has_the_gms_notes(table):
    brute = table.gmc("Brute")
    scene = table.scene("Ambush", brute, start=True)
    for kind, row in (("character", brute), ("scene", scene)):
        Note.objects.create(
            campaign=table.campaign, kind=kind, subject=row.pk, part="notes", gist="A spy."
        )
        assert "A spy." in table.gm.reads("preview_link", kind, row)
        assert "A spy." not in table.ana.reads("preview_link", kind, row)


def test_a_card_leaves_out_the_secret_in_a_subtitle_that_a_file_brought_in(table):
    note = table.note("Odo", audience="everyone")
    Note.objects.update(subtitle="Ferrier %%and spy%%")
    assert table.ana.reads("preview_link", "note", note) == "Note · Ferrier Odo"


def test_a_card_goes_without_a_cover_that_is_in_the_bin(table):
    note, cover = table.note("Inn"), stored(table.gm, "inn.png")
    table.gm.does("set_cover", note, picture_id=cover)
    table.gm.does("delete_note", note)
    table.gm.does("delete_image", cover)
    table.gm.does("restore_note", note)
    card = table.gm.get("preview_link", "note", note).text
    assert table.gm.url("small_picture", cover) not in card
