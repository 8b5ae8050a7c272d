"""Before a shared text is saved, whatever may give a secret away is pointed out."""

import re

import pytest

from notes.exposure import exposed
from notes.models import Note
from tests.table import text_of

STORED = "The mill burned. %%The reeve set the fire for the duke's gold.%% Nobody knows why."


@pytest.mark.parametrize(
    ("stored", "text"),
    [
        (STORED, STORED.replace("%%", "")),
        (STORED, STORED.replace("%%The reeve", "The reeve %%")),
        (STORED, f"{STORED} The reeve set the fire for the duke's gold."),
        ("It was %%Bo%%. Bo is a cook.", "It was Bo. Bo is a cook."),
        ("> [!secret]\n> He lies\n\nA toll.", "> He lies\n\nA toll."),
        ("%%![[true-face.png]]%%", "![[true-face.png]]"),
    ],
)
def test_words_that_leave_a_secret_are_found(stored, text):
    assert len(exposed(stored, text)) == 1


@pytest.mark.parametrize(
    "text",
    [
        STORED.replace("why", "who set it, or why"),
        "The mill burned. Nobody knows why, and the well is dry for good.",
        STORED + " The reeve is away.",
        "%%The reeve set the fire for the duke's gold.%% The mill burned.",
        "> [!secret]\n> The reeve set the fire for the duke's gold.\n\nThe mill burned.",
    ],
)
def test_an_ordinary_edit_is_not(text):
    assert exposed(STORED, text) == []


def sent(person, note, text, **more):
    return person.post("edit_note", note, **person.form("edit_note", note) | {"text": text} | more)


def stamp_in(response):
    return re.search(r'name="text_checked" value="(\w+)"', response.content.decode())[1]


def test_a_shared_note_with_a_lost_mark_is_saved_at_the_second_try(table):
    note = table.note("Mill", "The mill burned.", audience="everyone")
    text = "The mill burned. %%The reeve did it.% Nobody knows."
    first = sent(table.gm, note, text)
    assert "has no partner" in text_of(first)
    assert Note.objects.get().text == "The mill burned."
    assert sent(table.gm, note, text, text_checked=stamp_in(first)).status_code == 302
    assert Note.objects.get().text == text


def test_confirming_one_doubt_does_not_confirm_the_next(table):
    note = table.note("Mill", STORED, audience="everyone")
    first = sent(table.gm, note, STORED + " %%")
    second = sent(table.gm, note, STORED.replace("%%", ""), text_checked=stamp_in(first))
    assert "would now be public: “The reeve set the fire" in text_of(second)
    assert "reeve" not in table.ana.reads("note", note)


def test_a_note_that_no_player_reads_is_saved_at_once(table):
    assert sent(table.gm, table.note("Mill", STORED), "The reeve set the %%").status_code == 302
