"""A change to many rows is worked out before the lock is taken, and checked again under it."""

from contextlib import contextmanager
from dataclasses import replace

import pytest
from django.db import connection

from campaigns.history import transaction, undo
from characters import roster_import
from characters.models import Character
from notes import batches
from notes.models import Link, Note, NoteVersion
from play.step import table_changes
from reference.sixten import actions as house_actions
from rules.errors import RuleError
from scenes import recap
from scenes.actions import sessions
from tests import house
from tests.characters.test_roster import confirm, preview, saved
from tests.growth.rolls_tour import MEND
from tests.notes.test_notes import prose
from tests.scenes.test_bin import empty
from tests.step.table import StepTable
from tests.table import text_of

HEADINGS = ["Name", "Deed", "Thought", "Feeling", "HP", "Notes"]


def raiders(table, number, notes, like=0):
    """Like one of the game's ready-made GMCs, each with notes that name the next."""
    entry = list(roster_import.library(table.gm.seat).values())[like]
    return [
        replace(
            entry, name=f"Raider {n}", notes=f"{notes} [[Raider {(n + 1) % number}]] %%{notes}%%"
        )
        for n in range(number)
    ]


def state():
    living = Character.objects.filter(name__startswith="Raider")
    notes = Note.objects.filter(kind="character", subject__in=living.values("pk")).exclude(text="")
    links = Link.objects.filter(note__in=notes, past=False).order_by("note", "spelling")
    return (
        list(living.values_list("name", "sheet")),
        list(notes.values_list("subject", "text", "gist", "folded", "folded_secrets")),
        list(links.values_list("note", "spelling", "kind", "target", "secret")),
    )


@pytest.fixture
def meanwhile(monkeypatch):
    """Does something just before the next big change takes the lock."""
    waiting = []

    @contextmanager
    def write(*given):
        while waiting:
            waiting.pop()()
        with transaction.write(*given) as opened:
            yield opened

    monkeypatch.setattr(roster_import, "write", write)
    monkeypatch.setattr(undo, "write", write)
    monkeypatch.setattr(sessions, "write", write)
    monkeypatch.setattr(house_actions, "write", write)
    monkeypatch.setattr(table_changes, "write", write)
    return waiting.append


def test_adding_and_updating_are_undone_and_redone_whole(either):
    roster_import.add(either.gm.seat, raiders(either, 3, "Old"))
    added, first = either.last_entry, state()
    ids = list(Character.objects.values_list("pk", flat=True))
    assert first[1][0] == (
        ids[0],
        "Old [[Raider 1]] %%Old%%",
        "Old Raider 1",
        "old raider 1",
        "old",
    )
    assert [target for *_, target, _ in first[2]] == [*ids[1:], ids[0]]
    roster_import.add(either.gm.seat, raiders(either, 4, "New", like=5), update=True)
    updated, second = either.last_entry, state()
    assert second[0][0][1] != first[0][0][1]
    assert [gist for _, _, gist, *_ in second[1]] == [f"New Raider {n}" for n in (1, 2, 3, 0)]
    assert "first undo" in either.gm.is_refused("undo", added)
    for step, entry, expected in (
        ("undo", updated, first),
        ("undo", added, ([], [], [])),
        ("redo", added, first),
        ("redo", updated, second),
    ):
        either.gm.does(step, entry)
        assert state() == expected
    versions = NoteVersion.objects.filter(note__subject=ids[0])
    assert [(each.number, each.text[:3], each.edited_by) for each in versions] == [
        (number, text, either.gm.seat) for number, text in ((3, "Old"), (2, "New"), (1, "Old"))
    ]
    assert "New" in either.gm.reads("note_history", versions[0].note, version=2)


def test_the_queries_do_not_grow_with_the_rows(either):
    def queries(number):
        counts = []

        def counted(act, *given, **more):
            run = []
            with connection.execute_wrapper(lambda execute, *sql: run.append(1) or execute(*sql)):
                act(either.gm.seat, *given, **more)
            counts.append(len(run))

        counted(roster_import.add, raiders(either, number, "Old"))
        added = either.last_entry
        counted(roster_import.add, raiders(either, number, "New [[Else]]", like=5), update=True)
        updated = either.last_entry
        for step, entry in ((undo.undo, updated), (undo.redo, updated), (undo.undo, updated)):
            counted(step, entry)
        for step in (undo.undo, undo.redo, undo.undo):
            counted(step, added)
        return counts

    assert queries(2) == queries(20)


def test_no_sheet_or_text_is_worked_on_under_the_lock(table, monkeypatch):
    roster_import.add(table.gm.seat, raiders(table, 3, "Old"))
    outside = len(connection.atomic_blocks)
    locked = []

    def note_calls(owner, name):
        function = getattr(owner, name)

        def noted(*given):
            locked.append((name, len(connection.atomic_blocks) > outside))
            return function(*given)

        monkeypatch.setattr(owner, name, noted)

    note_calls(batches.derived, "of")
    note_calls(transaction.Changes, "note")
    note_calls(batches.LinkIndex, "has_alike")
    roster_import.add(table.gm.seat, raiders(table, 3, "New [[Else]]", like=5), update=True)
    entry = table.last_entry
    table.gm.does("undo", entry)
    table.gm.does("redo", entry)
    assert set(locked) == {("of", False), ("note", False), ("has_alike", False)}


def test_a_wound_taken_while_an_update_is_worked_out_is_kept(table, meanwhile):
    varr = table.gmc("Varr", hp=10)
    meanwhile(lambda: table.gm.does("adjust", varr, threshold="hp", amount=-3))
    confirm(table.gm, preview(table.gm, saved([HEADINGS, ["Varr", 2, 2, 2, 12, ""]])), update="on")
    assert (table.hp(varr), table.sheet(varr).hp.most) == (9, 12)
    table.gm.does("undo", table.last_entry)
    assert (table.hp(varr), table.sheet(varr).hp.most) == (7, 10)


def test_a_gift_that_is_granted_while_its_rename_is_worked_out_is_renamed(table, meanwhile):
    house.add(table, MEND)
    bree = table.pc("Bree")
    meanwhile(lambda: table.gm.saves("edit_character", bree, gifts=[MEND.id]))
    renamed = house.add(table, MEND.but(name="Knit"))
    assert table.sheet(bree).gifts == (renamed,)


def test_a_weapon_that_is_taken_while_its_rename_is_worked_out_is_renamed(db, dice, meanwhile):
    table = StepTable(dice)
    meanwhile(lambda: table.pc("Ash", table.ana, weapons="Sword"))
    table.changes("weapons", _4_name="Blade")
    assert [each.name for each in Character.objects.get().sheet.weapons] == ["Blade"]


def test_names_and_notes_that_come_meanwhile_are_taken_into_account(table, meanwhile):
    [first, second] = roster_import.add(table.gm.seat, raiders(table, 2, "Old"))

    def others_work():
        table.gmc("Raider 2")
        table.note("Else")
        table.gm.saves("edit_gm_notes", first, notes="By hand")

    meanwhile(others_work)
    roster_import.add(table.gm.seat, raiders(table, 3, "[[Else]]"), update=True)
    assert Character.objects.count() == 3
    link = Link.objects.get(note__subject=second.pk, spelling="Else")
    assert link.target == Note.objects.get(title="Else").pk
    table.gm.does("undo", table.last_entry)
    notes = Note.objects.filter(kind="character")
    assert [each.text[:7] for each in notes] == ["By hand", "Old [[R", ""]


def test_what_comes_while_an_undo_is_worked_out_blocks_it_and_nothing_is_undone(table, meanwhile):
    [_, second] = roster_import.add(table.gm.seat, raiders(table, 2, "Old"))
    added = table.last_entry
    roster_import.add(table.gm.seat, raiders(table, 2, "New", like=5), update=True)
    updated, before = table.last_entry, state()
    meanwhile(lambda: table.gm.saves("edit_gm_notes", second, notes="By hand"))
    assert "A later change is in the way" in table.gm.is_refused("undo", updated)
    assert (state()[0], state()[1][0]) == (before[0], before[1][0])
    table.gm.saves("edit_gm_notes", second, notes=before[1][1][1])
    table.gm.does("undo", updated)
    meanwhile(lambda: table.scene("The ford", second))
    assert "first undo" in table.gm.is_refused("undo", added)
    assert Character.objects.count() == 2


def test_an_undo_that_meets_the_emptying_of_the_bin_can_be_tried_again(table, meanwhile):
    [first, _] = roster_import.add(table.gm.seat, raiders(table, 2, "Old"))
    roster_import.add(table.gm.seat, raiders(table, 2, "New"), update=True)
    updated = table.last_entry
    table.gm.does("delete_character", first)
    meanwhile(lambda: empty(table.gm))
    assert "has just been erased" in table.gm.is_refused("undo", updated)
    table.gm.does("undo", updated)
    assert Note.everything.get().text.startswith("Old")


def test_two_gms_who_undo_at_once_undo_it_once(table, meanwhile):
    roster_import.add(table.gm.seat, raiders(table, 2, "Old"))
    entry = table.last_entry
    meanwhile(lambda: table.gm.does("undo", entry))
    assert "undone already" in table.gm.is_refused("undo", entry)


@pytest.mark.parametrize("is_overtaken", [False, True])
def test_a_recap_is_drafted_under_the_lock_only_if_play_went_on(
    table, meanwhile, monkeypatch, is_overtaken
):
    scene = table.scene("The ford", start=True)
    outside, locked, draft = len(connection.atomic_blocks), [], recap.draft
    monkeypatch.setattr(
        recap,
        "draft",
        lambda *given: locked.append(len(connection.atomic_blocks) > outside) or draft(*given),
    )
    if is_overtaken:
        meanwhile(lambda: table.gm.does("rename_scene", scene, title="The bridge"))
    text = Note.objects.get(pk=sessions.end_session(table.gm.seat, scene.session, [], 0)).text
    expected = ("## The bridge", [False, True]) if is_overtaken else ("## The ford", [False])
    assert (text, locked) == expected


def test_a_failure_half_way_leaves_nothing(table, monkeypatch):
    monkeypatch.setattr(batches.Relinking, "save", None)
    with pytest.raises(TypeError):
        roster_import.add(table.gm.seat, raiders(table, 2, "Old"))
    assert (Character.everything.count(), Note.everything.count()) == (0, 0)


def test_copies_get_the_first_numbers_that_are_free(table):
    table.gmc("Raider 3")
    roster_import.add(table.gm.seat, raiders(table, 2, ""))
    made = roster_import.add(table.gm.seat, raiders(table, 3, ""))
    assert [each.name for each in made] == ["Raider 2", "Raider 4", "Raider 5"]


def test_a_row_whose_notes_are_past_a_limit_is_named_with_it(table):
    rows = [HEADINGS, ["Varr", 1, 1, 1, "", "[" * 21], ["Oona", 1, 1, 1, "", "Fine"]]
    response = preview(table.gm, saved(rows))
    assert "Notes: That nests too deep" in text_of(response)
    confirm(table.gm, response)
    assert [each.name for each in Character.objects.all()] == ["Oona"]


@pytest.mark.parametrize(
    ("limit", "size", "named"),
    [("MAX_LINKS", 2, "2 links"), ("MAX_CHARACTERS", 60, "60 characters")],
)
def test_more_notes_than_one_action_can_store_are_refused(table, monkeypatch, limit, size, named):
    entries = raiders(table, 3, "Old")
    roster_import.add(table.gm.seat, entries)
    monkeypatch.setattr(batches, limit, size)
    rows = [HEADINGS, *([f"New {n}", 1, 1, 1, "", entries[0].notes] for n in range(3))]
    assert f"limit of {named} in all" in text_of(preview(table.gm, saved(rows)))
    with pytest.raises(RuleError, match=f"Their notes are over the limit of {named}"):
        roster_import.add(table.gm.seat, entries)
    with pytest.raises(RuleError, match=f"would replace are over the limit of {named}"):
        roster_import.add(table.gm.seat, [replace(e, notes="a") for e in entries], update=True)
    assert len(roster_import.add(table.gm.seat, entries, update=True)) == 3


def test_a_rename_ties_any_number_of_links_in_the_same_queries(table):
    def queries(name, spellings):
        notes = [table.note(f"On {each}", f"[[{each}]]") for each in spellings]
        gmc, run = table.gmc(name), []
        with connection.execute_wrapper(lambda execute, *sql: run.append(1) or execute(*sql)):
            table.gm.saves("edit_character", gmc, name=f"Old {name}", deed=1, thought=1, feeling=1)
        assert all(f">Old {name}</a>" in prose(table.gm, note) for note in notes)
        return len(run)

    assert queries("Varr", ["varr"]) == queries("Oona", ["Oona", "OONA", "oona", "Óona"])
