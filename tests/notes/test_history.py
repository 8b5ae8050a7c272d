"""Every text keeps what it used to say, and nobody saves over another's unawares."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from notes.comparison import Kind, compare, marked_changes
from notes.models import Note, NoteVersion
from tests.growth.tour_requests import upload
from tests.table import text_of


def changes(person, note, **query):
    return re.findall(r"<(del|ins)>([^<]*)<", person.get("note_history", note, **query).text)[2:]


@pytest.mark.parametrize("kind", ["note", "scene", "character"])
def test_any_text_can_be_read_compared_and_restored(table, kind):
    row, editor, field = {
        "note": (table.note("Lore"), "edit_note", "text"),
        "scene": (table.scene("Ford"), "edit_scene", "aloud"),
        "character": (table.gmc("Varr"), "edit_gm_notes", "notes"),
    }[kind]
    for text in ("The toll is two shells", "The toll is ten shells", "Wiped"):
        table.gm.saves(editor, row, **{field: text})
    note = Note.objects.get(text="Wiped")
    assert table.gm.url("note_history", note) in table.gm.get(editor, row).text
    ten = NoteVersion.objects.get(text__contains="ten").number
    assert "in full The toll is ten shells" in table.gm.reads("note_history", note, version=ten)
    assert changes(table.gm, note, version=ten, against="earlier") == [
        ("del", "two "),
        ("ins", "ten "),
    ]
    assert changes(table.gm, note, version=ten)[-1] == ("ins", "Wiped")
    table.gm.does("restore_version", note, version=ten)
    assert "The toll is ten shells" in table.gm.reads(kind, row)
    assert "ten" in table.gm.reads("search", q="toll ten").partition("Search Search")[2]
    assert NoteVersion.objects.first().text == "Wiped"
    assert "says now" in table.gm.is_refused("restore_version", note, version=ten)


def test_a_restored_version_has_its_title_its_tags_and_its_links(table):
    lore = table.note("Lore")
    note = table.note("Ford", "See [[Lore]]", tags="place")
    table.gm.saves("edit_note", note, title="Bridge", text="Nothing", tags="")
    table.gm.saves("edit_note", lore, title="Legend")
    assert "Mentioned in" not in table.gm.reads("note", lore)
    table.gm.does("restore_version", note, version=1)
    assert re.search("Ford GM only See Legend .*Tags #place", table.gm.reads("note", note))
    assert "Mentioned in Ford" in table.gm.reads("note", lore)


def test_saving_with_no_change_makes_no_version(table):
    table.gm.saves("edit_note", table.note("Lore", "Text"))
    assert not NoteVersion.objects.exists()


def test_a_reader_of_the_gms_note_cannot_see_what_it_said(table):
    note = table.note("Lore", "The abbot did it", audience="everyone")
    table.gm.saves("edit_note", note, text="Someone did it")
    assert "History" not in table.ana.reads("note", note)
    assert table.ana.get("note_history", note).status_code == 403
    assert table.ana.post("restore_version", note, version=1).status_code == 403


def test_sharing_a_note_does_not_share_what_it_said_in_private(table):
    note = table.note("Diary", "I took it", by=table.ana)
    table.ana.saves("edit_note", note, text="Someone took it")
    assert table.gm.get("note_history", note).status_code == 404
    table.ana.does("share_note", note, audience="everyone")
    table.ben.saves("edit_note", note, text="Ana took it")
    for person in (table.gm, table.ben):
        assert "I took" not in person.reads("note_history", note, version=1)
        assert "Someone took" in person.reads("note_history", note, version=2, against="earlier")
        assert "no such version" in person.is_refused("restore_version", note, version=1)
    assert "I took it" in table.ana.reads("note_history", note, version=1)


texts = st.lists(st.sampled_from(["a", "b", "salt", " ", "  ", "\n", "<"]), max_size=12).map(
    "".join
)


@given(texts, texts)
def test_a_comparison_holds_both_texts_whole(old, new):
    pieces = compare(old, new)
    assert bool(pieces) == (old != new)
    if pieces and Kind.SKIPPED not in [piece.kind for piece in pieces]:
        for text, left_out in ((old, Kind.ADDED), (new, Kind.REMOVED)):
            assert "".join(each.text for each in pieces if each.kind != left_out) == f"{text}\n"


def test_marked_changes_keep_text_as_text():
    marked = marked_changes("Bring <b> salt", "Bring <i> salt")
    assert (
        marked == "<span>Bring </span><del>&lt;b&gt; </del><ins>&lt;i&gt; </ins><span>salt\n</span>"
    )
    assert marked_changes("Same", "Same") == ""


@pytest.mark.parametrize(
    ("editor", "field", "theirs", "mine"),
    [
        ("edit_note", "title", "Legend", "Myth"),
        ("edit_note", "tags", "place, old", "faction"),
        ("edit_scene", "title", "The bridge", "The weir"),
    ],
)
def test_a_title_or_tags_are_not_overwritten_unawares(table, editor, field, theirs, mine):
    row = table.note("Lore", tags="place") if editor == "edit_note" else table.scene("The ford")
    form = table.gm.form(editor, row) | {field: mine}
    table.gm.saves(editor, row, **{field: theirs})
    response = table.gm.post(editor, row, **form)
    assert f"Someone changed this to “{theirs}” meanwhile" in text_of(response)
    assert table.gm.form(editor, row)[field] == theirs
    assert f'name="initial-{field}" value="{theirs}"' in response.text
    assert table.gm.post(editor, row, **form | {f"initial-{field}": theirs}).status_code == 302
    assert table.gm.form(editor, row)[field] == mine


def test_a_draft_of_a_conflict_keeps_the_stamp_that_it_began_from(table):
    note = table.note("Lore", "First")
    form = table.gm.form("edit_note", note) | {"text": "Mine"}
    table.gm.saves("edit_note", note, text="Theirs")
    began = table.gm.post("edit_note", note, **form).context["form"].began
    assert json.loads(began) == {"text_stamp": form["text_stamp"]}


@pytest.mark.parametrize("before", ["He fears [[Ash]]", ""])
def test_a_spreadsheet_shows_what_it_does_to_notes_and_undo_brings_them_back(either, before):
    gm, ash, varr = either.gm, either.pc("Ash"), either.gmc("Varr")
    gm.saves("edit_gm_notes", varr, notes="PLACEHOLDER")
    csv = gm.get("export_gmcs").content.replace(b"PLACEHOLDER", b"He fears nothing")
    gm.saves("edit_gm_notes", varr, notes=before)
    preview = gm.post("import_gmcs", file=upload(csv))
    assert "An update changes your notes on Varr" in text_of(preview)
    assert ("<del>[[Ash]]</del>" in preview.text) == bool(before)
    gm.post("import_gmcs", text=preview.context["text"], update="on")
    entry = either.last_entry
    for step, text in (("undo", before), ("redo", "He fears nothing")):
        gm.does(step, entry)
        assert gm.form("edit_gm_notes", varr)["notes"] == text
        assert ("Mentioned in Varr" in gm.reads("character", ash)) == ("Ash" in text)
        assert ("Varr Character" in gm.reads("search", q="fears nothing")) == (step == "redo")


def test_a_spreadsheet_does_not_replace_notes_that_were_written_since_its_preview(table):
    varr = table.gmc("Varr")
    csv = b"Name,Deed,Thought,Feeling,Notes\nVarr,1,1,1,Vain"
    preview = table.gm.post("import_gmcs", file=upload(csv)).context
    table.gm.saves("edit_gm_notes", varr, notes="Brave")
    sent = {name: preview[name] for name in ("text", "notes_seen")}
    again = table.gm.post("import_gmcs", update="on", **sent)
    assert "<del>Brave</del>" in again.text
    assert table.gm.form("edit_gm_notes", varr)["notes"] == "Brave"
    table.gm.post("import_gmcs", update="on", **sent | {"notes_seen": again.context["notes_seen"]})
    assert table.gm.form("edit_gm_notes", varr)["notes"] == "Vain"


def test_the_history_keeps_a_pages_subtitle_icon_and_date(table):
    note = table.note("Town", "Salt", subtitle="Village", icon="trees", day=3, month=0)
    dated = note.dated
    table.gm.saves("edit_note", note, subtitle="City", icon="waves", day="", year="")
    found = changes(table.gm, note, version=1)
    assert found[:4] == [("del", "Village"), ("ins", "City"), ("del", "Forest"), ("ins", "Water")]
    assert found[4][0] == "del"
    assert "3" in found[4][1]
    table.gm.does("restore_version", note, version=1)
    note.refresh_from_db()
    assert (note.subtitle, note.icon, note.dated) == ("Village", "trees", dated)
    assert NoteVersion.objects.first().subtitle == "City"
