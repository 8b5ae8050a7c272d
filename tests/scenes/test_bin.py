"""Emptying the bin: what goes, what stays, and that nothing breaks or leaks afterwards."""

from random import Random

import pytest
from django.db import OperationalError, connection

from archives import erasing, pictures
from campaigns.database import steps
from campaigns.models import LogEntry, Picture
from characters.models import Character, SheetNote
from notes.models import Link, Note, NoteVersion
from scenes import recap
from scenes.actions import bin
from scenes.models import GameSession, Illustration, Scene
from tests.archives.trips import check_round_trip, exported, members
from tests.growth.tour_requests import newest, picture, upload
from tests.table import text_of


def look(person, **query):
    return person.get("empty_bin", **query).context["seen"]


def empty(person, seen=None):
    """Gives the bin's page, with the message."""
    data = {"seen": seen or look(person)}
    return text_of(person.client.post(person.url("empty_bin"), data, follow=True))


def binned_note(table, title, by=None, **more):
    note = table.note(title, by=by, **more)
    (by or table.gm).does("delete_note", note)
    return note


def illustrate(table, scene):
    table.gm.does("add_picture", scene, picture=picture())
    return newest(Illustration)


def titles():
    return set(Note.everything.filter(subject=None).values_list("title", flat=True))


@pytest.fixture
def full(either):
    """One of each sort is in the bin, and every text that should go says “zebra”."""
    gm = either.gm
    ash = either.pc("Ash", either.ana)
    either.ana.does("jot", ash, text="A zebra")
    either.ana.does("set_portrait", ash, picture=picture())
    gm.saves("edit_gm_notes", ash, notes="One zebra")
    gm.saves("edit_gm_notes", ash, notes="Two zebras")
    ford, camp = either.scene("The ford"), either.scene("The camp")
    gm.saves("edit_scene", ford, notes="A zebra at [[The camp]]", aloud="A zebra!")
    gm.does("add_extras", ford, number=2, name="Raider", like=either.gmc("Gob"))
    gm.does("show_picture", illustrate(either, ford), on="on")
    note = either.note("Zebra lore", "A zebra and [[Ash]]")
    gm.saves("edit_note", note, text="More zebras and [[Ash]]")
    gm.does("share_note", note, audience="chosen", readers=[either.ben.seat.pk])
    either.note("Index", "[[Ash]], [[The ford]]", audience="everyone")
    gm.does("delete_note", note)
    gm.does("delete_picture", illustrate(either, camp))
    gm.does("delete_scene", ford)
    gm.does("delete_character", ash)
    return either


def test_the_gm_is_told_what_would_go(full):
    page = full.gm.reads("empty_bin")
    assert "1 note Zebra lore 1 character Ash 1 scene The ford 1 picture A picture of" in page
    assert "frees 3 pictures" in page
    room = sum(len(each.jpeg) for each in Picture.objects.all())
    assert full.gm.get("empty_bin").context["room"] == room


def test_all_of_it_goes(full, monkeypatch):
    monkeypatch.setattr(steps, "ROWS", 1)
    page = empty(full.gm)
    assert "Erased for good: 1 note, 1 character, 1 scene and 1 picture." in page
    assert "Restore" not in page
    assert [str(note) for note in Note.everything.all()] == ["Index"]
    for model in (Picture, NoteVersion, SheetNote, Note.readers.through):
        assert not model.objects.exists(), model
    assert not Illustration.everything.exists()
    assert {link.note.title for link in Link.objects.all()} == {"Index"}
    assert not Character.everything.filter(is_extra=True, erased_at=None).exists()
    assert b"zebra" not in b"".join(members(exported(full.campaign)).values()).lower()
    assert "Ash , The ford" in full.gm.reads("note", Note.objects.get())
    assert "The bin is empty." in full.gm.reads("empty_bin")


def test_the_log_reads_as_it_did_and_tells_only_the_gms(full):
    gms, tables = full.log(), full.log(for_gm=False)
    empty(full.gm)
    erased = [f"Erased from the bin: 1 {sort}" for sort in ("picture", "scene", "character")]
    assert full.log() == erased + gms
    assert full.log(for_gm=False) == tables


def test_what_is_erased_stays_so_through_an_archive(full):
    lore = Note.everything.get(title="Zebra lore")
    full.gm.does("restore_note", lore)
    full.note("Pointer", "[[Zebra lore]]")
    full.gm.does("delete_note", lore)
    empty(full.gm)
    copy = check_round_trip(full)
    assert "The bin is empty." in text_of(full.gm.client.get(f"/c/{copy.pk}/bin/empty/"))


def test_nothing_erased_can_be_restored(full):
    ash, ford = newest(Character, name="Ash"), newest(Scene, title="The ford")
    note, illustration = newest(Note, title="Zebra lore"), newest(Illustration)
    empty(full.gm)
    for route, row in (("restore_character", ash), ("restore_scene", ford)):
        assert full.gm.is_refused(route, row) == f"{row} has been erased from the bin, for good."
        assert not type(row).objects.filter(pk=row.pk).exists()
    assert full.gm.post("restore_note", note).status_code == 404
    assert full.gm.post("restore_picture", illustration).status_code == 404


def test_one_row_can_go_alone(table):
    old, _ = binned_note(table, "Old"), binned_note(table, "Older")
    assert f"?note={old.pk}" in table.gm.get("bin").text
    assert "Erased for good: 1 note." in empty(table.gm, look(table.gm, note=old.pk))
    assert titles() == {"Older"}
    for gone in (old.pk, "x"):
        assert "That is no longer in the bin." in table.gm.reads("empty_bin", note=gone)


def test_more_goes_than_the_bin_lists(table, monkeypatch):
    monkeypatch.setattr("scenes.views.bin.IN_THE_BIN", 1)
    monkeypatch.setattr("scenes.views.bin.NAMED", 1)
    for title in "ABC":
        binned_note(table, title)
    assert "3 notes C and 2 more" in table.gm.reads("empty_bin")
    empty(table.gm)
    assert titles() == set()


def test_only_what_the_gm_saw_goes(table):
    table.gm.does("set_co_gm", table.ben.seat, on="on")
    varr = table.gmc("Varr")
    table.gm.does("delete_character", varr)
    table.gm.does("restore_character", varr)
    restoring = table.last_entry
    _, back, again = (binned_note(table, title) for title in ("Seen", "Back", "Again"))
    seen = look(table.gm)
    table.ben.does("restore_note", back)
    table.ben.does("restore_note", again)
    table.ben.does("delete_note", again)
    binned_note(table, "Later", by=table.ben)
    table.ben.does("undo", restoring)  # which puts Varr in the bin as of the earlier time
    assert "Erased for good: 1 note. The rest had left the bin" in empty(table.gm, seen)
    assert titles() == {"Back", "Again", "Later"}
    assert "Nothing was erased" in empty(table.gm, seen)
    table.gm.does("restore_character", varr)


def test_private_notes_are_for_their_author_to_count_and_erase(table):
    binned_note(table, "Diary", by=table.ana)
    binned_note(table, "Map", by=table.ben, audience="everyone")
    binned_note(table, "Lore", audience="everyone")
    table.gm.does("delete_character", table.gmc("Varr"))
    anas, gms = look(table.ana), look(table.gm)
    assert "2 notes Lore , Map 1 character" in table.gm.reads("empty_bin")
    viewed = table.gm.client.get(f"/as/{table.ana.seat.pk}{table.gm.url('empty_bin')}")
    assert "The bin is empty." in text_of(viewed)
    assert "Nothing was erased" in empty(table.gm, anas)
    assert "Nothing was erased" in empty(table.ana, gms)
    log = table.log()
    assert "Erased for good: 1 note." in empty(table.ana)
    assert titles() == {"Map", "Lore"}
    assert table.log() == log


@pytest.mark.parametrize("seen", ["x", "{}", '{"ids": {"note": [1e99]}, "until": "2000"}'])
def test_a_damaged_form_erases_nothing(table, seen):
    binned_note(table, "Old")
    assert "Nothing was erased, as that form did not say what" in empty(table.gm, seen)
    assert titles() == {"Old"}


def test_a_gm_who_was_signed_out_erases_nothing(table):
    binned_note(table, "Old")
    seen = look(table.gm)
    table.gm.client.logout()
    assert "signed out" in empty(table.gm, seen)
    assert titles() == {"Old"}


def test_a_picture_that_a_copy_of_the_scene_has_stays(table):
    ford = table.scene("The ford")
    shown = illustrate(table, ford)
    table.gm.does("duplicate_scene", ford)
    table.gm.does("delete_picture", shown)
    assert "frees no room" in table.gm.reads("empty_bin")
    empty(table.gm)
    assert table.gm.get("scene_picture", newest(Scene), shown.picture_id).status_code == 200


def test_an_undone_upload_that_is_still_on_show_is_taken_down(table):
    ford = table.scene("The ford", start=True)
    shown = illustrate(table, ford)
    uploading = table.last_entry
    table.gm.does("show_picture", shown, on="on")
    showing = table.last_entry
    table.gm.does("undo", uploading)
    empty(table.gm)
    assert not Picture.objects.exists()
    assert Scene.objects.get().picture is None
    assert "is erased" in table.gm.is_refused("undo", showing)


def test_an_erased_gmc_is_not_unmasked(either):
    either.pc("Ash", either.ana)
    court = either.scene("Court", start=True)
    prince, spy = either.gmc("Maldor"), either.gmc("Quillon")
    either.gm.does("add_to_cast", court, character=prince, alias="A beggar")
    either.gm.does("add_to_cast", court, character=spy, hidden="on")
    for gmc in (prince, spy):
        either.gm.does("remove_from_cast", either.appearance(court, gmc))
        either.gm.does("delete_character", gmc)
    told = either.log(for_gm=False), recap.draft(GameSession.objects.get(), [], 0)
    empty(either.gm)
    assert (either.log(for_gm=False), recap.draft(GameSession.objects.get(), [], 0)) == told
    pages = either.ana.reads("log") + either.ana.reads("play") + either.screen.reads("screen")
    assert "A beggar" in pages
    assert "Maldor" not in pages
    assert "Quillon" not in pages
    check_round_trip(either)


def test_a_slot_and_a_round_that_name_an_erased_gmc_go_on(table):
    ash = table.pc("Ash", table.ana)
    varr, _ = table.gmc("Varr"), table.gmc("Gob")
    table.battle(Varr="the_hulk", Gob="the_smooth")
    table.gm.saves("edit_character", ash, hate_slots="Varr")
    table.ana.does("aim", table.round, ash, target=varr)
    table.gm.does("remove_from_cast", table.appearance(table.round.encounter.scene, varr))
    table.gm.does("delete_character", varr)
    empty(table.gm)
    assert "Varr" in table.ana.reads("character", ash)
    table.ana.does("roll", table.round, ash)
    assert "Gob" in table.screen.reads("screen")
    check_round_trip(table)


def test_undo_passes_over_what_would_bring_an_erased_row_back(either):
    ash = either.pc("Ash")
    either.gm.does("award", who=[ash.pk], xp=2)
    awarding = either.last_entry
    varr = either.gmc("Varr")
    making = either.last_entry
    either.gm.does("delete_character", varr)
    deleting = either.last_entry
    empty(either.gm)
    for entry in (deleting, making):
        assert "something that it needs is erased" in either.gm.is_refused("undo", entry)
    assert either.last_entry == awarding
    either.gm.does("undo", awarding)
    assert either.sheet(ash).xp == 0


def test_an_award_is_undone_though_one_who_got_it_is_erased(table):
    ash, bree = table.pc("Ash"), table.pc("Bree")
    table.gm.does("award", who=[ash.pk, bree.pk], xp=2)
    awarding = table.last_entry
    table.gm.does("delete_character", bree)
    empty(table.gm)
    table.gm.does("undo", awarding)
    assert table.sheet(ash).xp == 0


def test_an_update_of_the_roster_is_undone_for_those_who_are_left(table):
    def bring_in(notes):
        rows = f"Name,Deed,Thought,Feeling,Notes\nVarr,1,1,1,{notes} zebra\nGob,1,1,1,{notes}"
        text = table.gm.post("import_gmcs", file=upload(rows.encode())).context["text"]
        assert table.gm.post("import_gmcs", text=text, update="on").status_code == 302

    bring_in("Old")
    bring_in("New")
    updating = table.last_entry
    table.gm.does("delete_character", newest(Character, name="Varr"))
    empty(table.gm)
    assert "zebra" not in str(list(LogEntry.objects.values_list("changes")))
    table.gm.does("undo", updating)
    assert Note.everything.get().text == "Old"


def test_a_game_session_whose_recap_is_erased_can_still_be_changed_back_and_forth(table):
    session = table.scene("The ford", start=True).session
    table.gm.does("end_session", session, xp=0)
    table.gm.does("rename_session", session, title="The toll")
    renaming = table.last_entry
    table.gm.does("delete_note", Note.objects.get())
    empty(table.gm)
    table.gm.does("undo", renaming)
    table.gm.does("redo", renaming)
    session.refresh_from_db()
    assert (session.title, session.recap) == ("The toll", None)


def test_an_editor_that_was_open_keeps_its_text(table):
    note, ford = table.note("Lore"), table.scene("The ford")
    forms = [
        ("edit_note", note, table.gm.form("edit_note", note) | {"text": "An hour’s work"}),
        ("edit_scene", ford, table.gm.form("edit_scene", ford) | {"notes": "An hour’s work"}),
    ]
    table.gm.does("delete_note", note)
    table.gm.does("delete_scene", ford)
    empty(table.gm)
    for route, row, data in forms:
        page = text_of(table.gm.post(route, row, **data))
        assert "An hour’s work" in page
        assert "is no longer there" in page
        assert "Restore it" not in page
    assert not Note.everything.exists()


def test_what_a_kill_leaves_cannot_come_back_and_goes_at_the_next_start(full, monkeypatch):
    deleting, illustration = full.last_entry, newest(Illustration)
    with monkeypatch.context() as patch:
        patch.setattr(bin, "clear_away", lambda campaign: None)
        assert "Restore" not in empty(full.gm)
    assert full.gm.is_refused("undo", deleting) == "Ash has been erased from the bin, for good."
    assert "has been erased" in full.gm.is_refused("restore_picture", illustration)
    assert "zebra" not in full.gm.reads("search", q="zebr").lower()
    assert Picture.objects.count() == 3
    erasing.finish()
    assert not Picture.objects.exists()
    assert [str(note) for note in Note.everything.all()] == ["Index"]
    assert not bin.has_leftovers(full.campaign)


def test_what_has_left_the_bin_is_not_said_to_have_stayed_on_a_full_disk(full, monkeypatch):
    def fill_the_disk(model, ids):
        raise OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(steps, "delete_ids", fill_the_disk)
        assert "Erased for good: 1 note, 1 character, 1 scene and 1 picture." in empty(full.gm)
    erasing.finish()
    assert not Picture.objects.exists()


def any_step(table, luck, number):
    def one(model, **where):
        return luck.choice([*model._base_manager.filter(**where).order_by("pk")] or [0])

    gm, entry = table.gm, one(LogEntry, changes__isnull=False)
    choices = [
        lambda: table.gmc(f"GMC {number}"),
        lambda: table.scene(f"Scene {number}"),
        lambda: gm.post("add_picture", one(Scene), picture=picture()),
        lambda: gm.post("show_picture", one(Illustration), on=luck.choice(["on", ""])),
        lambda: gm.post("set_portrait", one(Character), picture=picture()),
        lambda: gm.post("add_to_cast", one(Scene), character=one(Character)),
        lambda: gm.post("add_extras", one(Scene), number=1, like=one(Character)),
        lambda: gm.post(luck.choice(["duplicate_scene", "start_scene"]), one(Scene)),
        lambda: gm.post(luck.choice(["delete_scene", "restore_scene"]), one(Scene)),
        lambda: gm.post(luck.choice(["delete_picture", "restore_picture"]), one(Illustration)),
        lambda: gm.post(luck.choice(["delete_character", "restore_character"]), one(Character)),
        lambda: gm.post(luck.choice(["undo", "redo"]), entry),
    ]
    luck.choice(choices)()


def check_nothing_erased_is_back():
    connection.check_constraints()
    for model in (Character, Scene):
        assert not model.objects.exclude(erased_at=None).exists()
    assert not Character.everything.exclude(erased_at=None).exclude(portrait=None).exists()
    for scene in Scene.everything.exclude(picture=None):
        assert Illustration.everything.filter(scene=scene, picture=scene.picture_id).exists()


@pytest.mark.slow
def test_after_any_prep_every_undo_and_redo_works_or_is_refused(either, monkeypatch):
    monkeypatch.setattr(pictures, "KEPT_FOR_UNDO", 1)
    luck = Random(1)
    either.scene("First", either.gmc("Gob"))
    for number in range(1, 76):
        any_step(either, luck, number)
        if number % 25 == 0 and "seen" in either.gm.get("empty_bin").context:
            empty(either.gm)
    assert LogEntry.objects.filter(kind="Erased").exists()
    entries = list(LogEntry.objects.filter(changes__isnull=False).order_by("pk"))
    answers = []
    for step, in_order in (("undo", entries[::-1]), ("redo", entries)):
        for entry in in_order:
            answers.append(either.gm.post(step, entry).status_code)
        check_nothing_erased_is_back()
    assert set(answers) <= {200, 409, 422}
    assert answers.count(200) >= 10
    check_round_trip(either)
