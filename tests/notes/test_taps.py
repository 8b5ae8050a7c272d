"""Revealing a secret, and ticking a task."""

import re

import pytest

from notes.models import Note
from notes.stored import Steps
from tests.notes.reading import buttons, links, shown, text_now, words
from tests.table import text_of


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("a %%b%% c %%d%%", "a b c %%d%%"),
        ("> [!secret] Seal\n> b\n>\n> - c\nd\n\ne", "**Seal**\nb\n\n- c\nd\n\ne"),
        ("> [!tip]\n> > [!secret]\n> > b", "> [!tip]\n> b"),
        ("- > [!secret]\n  > b\n  > c\n- d", "- b\n  c\n- d"),
        ("> [!secret]\n> b %%c%%", "b %%c%%"),
    ],
)
def test_reveal_takes_away_the_marks_of_one_passage(table, text, after):
    note = table.note("N", text, audience="everyone")
    answer = text_of(buttons(table.gm, note, "reveal")[0]())
    assert (text_now(note), "Players can read it now" in answer) == (after, True)
    assert ("A secret inside it stays secret" in answer) == after.endswith("%%c%%")


def test_a_second_tap_never_reveals_the_next_passage(either):
    note = either.note("N", "%%same%% %%same%%", audience="everyone")
    first, second = buttons(either.gm, note, "reveal")
    assert [tap().status_code for tap in (first, first, second)] == [200, 409, 409]
    assert text_now(note) == "same %%same%%"


def test_a_reveal_is_taken_back_at_once_or_from_the_history(table):
    note = table.note("N", "a %%xyzzy%%", audience="everyone")
    answer = buttons(table.gm, note, "reveal")[0]().content.decode()
    version = re.search(r'"version": (\d+)', answer)[1]
    assert "N Note" in table.ana.reads("search", q="xyzzy")
    table.gm.does("hide_passage", note, version=version)
    assert "N Note" not in table.ana.reads("search", q="xyzzy")
    assert "has changed" in table.gm.is_refused("hide_passage", note, version=version)
    assert [each.text for each in note.versions.all()] == ["a xyzzy", "a %%xyzzy%%"]
    assert "Reveal" not in table.gm.reads("note_history", note, version=1)


def test_reveal_says_who_can_read_it_now(table):
    alone, chosen = table.note("A", "%%a%%"), table.note("B", "%%b%%")
    table.gm.does("share_note", chosen, audience="chosen", readers=[table.ana.seat.pk])
    table.gm.saves("edit_scene", table.scene("The ford"), notes="%%c%%")
    said = [
        text_of(buttons(table.gm, each, "reveal")[0]())
        for each in (alone, chosen, Note.objects.get(kind="scene"))
    ]
    assert re.search("until you share.*with whom this page is shared.*never read", " ".join(said))


def test_a_revealed_link_keeps_its_renamed_target(table):
    inn = table.note("Inn")
    note = table.note("N", "%%[[Inn]]%%")
    table.gm.saves("edit_note", inn, title="Tavern")
    buttons(table.gm, note, "reveal")[0]()
    assert links(table.gm, note) == [(inn.get_absolute_url(), "Tavern")]


def test_a_passage_that_has_lost_a_mark_has_no_reveal(table):
    assert buttons(table.gm, table.note("N", "%%a%% b %%c"), "reveal") == []


def test_ticks_edit_the_text_and_make_one_version(either):
    note = either.note("N", "- [ ] a\n- [ ] a\n```\n- [ ] b\n```\n> [!secret]\n> 1. [x] c")
    first, second, secret = buttons(either.gm, note, "task-box")
    assert [tap().status_code for tap in (second, second, secret, first)] == [204, 409, 204, 204]
    assert text_now(note) == "- [x] a\n- [x] a\n```\n- [ ] b\n```\n> [!secret]\n> 1. [ ] c"
    assert Note.objects.get().steps == Steps(done=2, total=3, public_done=2, public_total=2)
    assert [each.text for each in note.versions.all()] == [note.text]


def test_a_tick_in_a_text_that_has_changed_is_refused(table):
    note = table.note("N", "- [ ] a")
    (tick,) = buttons(table.gm, note, "task-box")
    table.gm.saves("edit_note", note, text="- [ ] new\n- [ ] a")
    assert "nothing was ticked" in tick().json()["message"]
    assert "x" not in text_now(note)


def test_an_editor_that_was_open_during_a_tick_does_not_undo_it(table):
    note = table.note("N", "- [ ] a\n- [ ] b")
    first, second = buttons(table.gm, note, "task-box")
    first()
    form = table.gm.form("edit_note", note)
    second()
    assert table.gm.post("edit_note", note, **form | {"text": "Mine"}).status_code != 302


def test_only_those_who_may_edit_a_text_tick_it(table):
    gms = table.note("Thread", "- [ ] a", audience="everyone")
    anas = table.note("Shopping", "- [ ] rope", by=table.ana, audience="everyone")
    assert (buttons(table.ben, gms, "task-box"), words(shown(table.ben, gms))) == ([], "a")
    assert buttons(table.gm, gms, "task-box")[0](by=table.ben).status_code == 403
    buttons(table.ben, anas, "task-box")[0]()
    assert text_now(anas) == "- [x] rope"
