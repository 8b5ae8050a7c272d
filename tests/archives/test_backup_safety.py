"""Backups against damage, loss and mistakes, on a data folder with no server."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from django.core.management import CommandError
from django.db import connection
from PIL import Image

from archives import backup_schedule, backups, recovery, scratch
from archives.backups import checks, restoring
from archives.backups.files import opened
from campaigns import images
from campaigns.database import condition
from config import database
from tests.server import countup

pytestmark = pytest.mark.only("sqlite")

KEPT = Path(__file__).parent / "kept"
PAGE = 4096
MONDAY = date(2026, 1, 5)
TODAY = date(2026, 12, 9)
NAME = "SELECT name FROM campaigns_campaign WHERE id = 1"


class Calendar(date):
    """Midnight does not come in the middle of a test."""

    @classmethod
    def today(cls):
        return TODAY


def run(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as found:
        return found.execute(statement, values).fetchall()


def contents(path):
    with closing(sqlite3.connect(path)) as found:
        return sorted(found.iterdump())


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    assert countup("restore", KEPT / "backup-1.sqlite3", folder=folder).returncode == 0
    run(folder / backups.DATABASE, "PRAGMA journal_mode=WAL")
    return folder / backups.DATABASE


@pytest.fixture
def live(played, tmp_path, settings, monkeypatch):
    """The database of a data folder, with two campaigns."""
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    settings.SECRET_KEY = "the key of this install"
    path = Path(shutil.copy(played, settings.DATA_DIR))
    monkeypatch.setitem(connection.settings_dict, "NAME", path)
    monkeypatch.setattr(condition, "damage", None)
    monkeypatch.setattr(condition, "backup_fault", "")
    monkeypatch.setattr(backup_schedule, "date", Calendar)
    return path


@pytest.fixture
def backup(live, tmp_path):
    backups.make(tmp_path / "backup")
    return tmp_path / "backup"


def rename_and_die(path, name):
    """Leaves the new name in the -wal file, as a killed server does."""
    files = [path, Path(f"{path}-wal")]
    with closing(sqlite3.connect(path, isolation_level=None)) as found:
        found.execute("UPDATE campaigns_campaign SET name = ? WHERE id = 1", [name])
        held = [Path(shutil.copy(each, f"{each}.held")) for each in files]
    for copy, file in zip(held, files, strict=True):
        copy.replace(file)


def zero(path, page, size=PAGE):
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def damage(path):
    [(page,)] = run(path, "SELECT rootpage FROM sqlite_master WHERE name = 'scenes_scene'")
    [(size,)] = run(path, "PRAGMA page_size")  # the kept backup's is less than PAGE
    zero(path, page, size)


def store_picture(path, data):
    columns = "campaign_id, name, width, height, digest, jpeg"
    run(path, f"INSERT INTO campaigns_picture ({columns}) VALUES (1, '', 0, 0, '', ?)", data)


def add_picture(path, seed):
    data = Random(seed).randbytes(300_000)
    store_picture(path, data)
    return data


def test_a_flipped_bit_is_refused_unless_it_changes_nothing(live, backup):
    sound, before, luck, refused = backup.read_bytes(), contents(live), Random(1), 0
    in_use = [place for place, byte in enumerate(sound) if byte]
    for place in luck.sample(in_use, 60):
        flipped = bytearray(sound)
        flipped[place] ^= 1 << luck.randrange(8)
        backup.write_bytes(flipped)
        try:
            backups.restore(backup)
        except backups.BadBackup:
            refused += 1
        else:
            assert contents(live) == before
    assert refused > 40
    assert contents(live) == before


@pytest.mark.parametrize("part", [b"The Salt Road", b"the key of this install"])
def test_a_changed_backup_is_restored_only_when_the_host_insists(live, backup, part):
    backup.write_bytes(backup.read_bytes().replace(part, part.upper()))
    with pytest.raises(backups.BadBackup, match=r"changed since the backup was made.*--anyway"):
        backups.restore(backup)
    said = []
    backups.restore(backup, anyway=True, say=said.append)
    assert said == ["The data is damaged: it has changed since the backup was made."]


def test_the_digest_that_backups_hold_never_changes(tmp_path):
    with opened(shutil.copy(KEPT / "backup-1.sqlite3", tmp_path)) as found:
        checks.seal(found, "key")
        _, digest = checks.label_of(found)
    assert digest == "eef4a00b1b3f388e2d54fcf3bff6ec9e482b6629195f711d6d4149751de5b610"


def test_a_backup_that_another_program_has_tidied_is_still_sound(live, backup):
    for statement in ("PRAGMA page_size=8192", "ANALYZE", "VACUUM"):
        run(backup, statement)
    backups.restore(backup)
    assert run(live, NAME) == [("The Salt Road",)]


def test_what_an_earlier_restore_set_aside_comes_back_with_its_wal_and_key(live, tmp_path):
    aside = tmp_path / "before-restore"
    aside.mkdir()
    rename_and_die(Path(shutil.copy(live, aside)), "The latest play")
    (aside / "secret-key").write_text("the old key")
    backups.restore(aside / backups.DATABASE)
    assert run(live, NAME) == [("The latest play",)]
    assert live.with_name("secret-key").read_text() == "the old key"


def test_a_damaged_database_is_set_aside_as_it_was(live, backup):
    damage(live)
    held, said = live.read_bytes(), []
    aside = backups.restore(backup, say=said.append)
    assert (aside / backups.DATABASE).read_bytes() == held
    assert said == ["The database that was there is damaged, so it is set aside as it was."]
    assert recovery.check() is None


def test_nothing_is_restored_if_the_old_data_cannot_be_set_aside(live, backup, monkeypatch):
    def fill_the_disk(target):
        raise OSError(28, "No space left on device")

    rename_and_die(live, "The latest play")
    monkeypatch.setattr(restoring, "make", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        backups.restore(backup)
    assert run(live, NAME) == [("The latest play",)]
    assert not list(live.parent.glob("before-restore-*"))


def test_a_restore_that_is_killed_while_it_sets_aside_leaves_no_copy_for_ever(
    live, backup, tmp_path, monkeypatch, settings
):
    def note_what_a_kill_would_leave(database, key):
        shutil.copytree(live.parent, tmp_path / "killed")
        raise KeyboardInterrupt

    monkeypatch.setattr(checks, "seal", note_what_a_kill_would_leave)
    with pytest.raises(KeyboardInterrupt):
        backups.restore(backup)
    settings.DATA_DIR = tmp_path / "killed"
    scratch.sweep(settings.DATA_DIR)
    assert [each.name for each in settings.DATA_DIR.iterdir()] == [backups.DATABASE]


def test_nothing_is_restored_if_its_key_cannot_be_written(live, backup, monkeypatch):
    def fill_the_disk(path, text):
        raise OSError(28, "No space left on device")

    rename_and_die(live, "The latest play")
    monkeypatch.setattr(Path, "write_text", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        backups.restore(backup)
    assert run(live, NAME) == [("The latest play",)]


def test_a_transparent_picture_that_ends_in_zeros_is_no_damage(live):
    Image.new("RGBA", (64, 64), (0, 0, 0, 128)).save(file := BytesIO(), "WEBP")
    padded = bytearray(file.getvalue() + bytes(PAGE))
    for place in (4, padded.index(b"VP8 ") + 4):  # the lengths of the file and of its last part
        padded[place : place + 4] = (len(padded) - place - 4).to_bytes(4, "little")
    stored = images.vetted(bytes(padded))  # as from a character's file, which any guest can send
    assert stored == padded
    store_picture(live, stored)
    backup_schedule.look_after()
    assert recovery.check() is None
    assert recovery.newest_sound().day == TODAY


def test_a_bit_that_turns_a_tables_name_into_bytes_is_damage(live):
    with opened(live) as found:
        found.execute("PRAGMA writable_schema=ON")
        found.execute(
            "UPDATE sqlite_master SET name = CAST(name AS BLOB) WHERE name = 'notes_link'"
        )
    assert recovery.check().cause == "its list of tables cannot be read"


def test_any_zeroed_page_is_noticed(live, monkeypatch):
    monkeypatch.setattr(recovery, "newest_sound", lambda: None)
    add_picture(live, 1)
    run(live, "UPDATE notes_note SET text = ? WHERE id = 1", "A long note. " * 2000)
    run(live, "VACUUM")
    sound, unnoticed = live.read_bytes(), []
    for page in range(1, len(sound) // PAGE + 1):
        zero(live, page)
        condition.damage = None
        if recovery.check() is None:
            unnoticed.append(page)
        live.write_bytes(sound)
    assert unnoticed == []


def test_after_a_failed_check_nothing_is_thinned_and_the_newest_sound_backup_is_named(live):
    folder = backup_schedule.folder()
    for day in range(7):
        backup_schedule.daily(MONDAY + timedelta(day))
    damage(folder / "daily-2026-01-11.sqlite3")
    shutil.copy(folder / "daily-2026-01-10.sqlite3", folder / "daily-2025-01-02.sqlite3")
    before = sorted(folder.iterdir())
    damage(live)
    backup_schedule.look_after()
    assert sorted(folder.iterdir()) == before
    assert condition.damage.backup.path == folder / "daily-2026-01-10.sqlite3"


def test_damage_that_a_page_meets_is_checked_though_today_has_its_backup(live):
    backup_schedule.look_after()
    damage(live)
    condition.in_doubt.set()
    backup_schedule.look_after()
    assert condition.damage.backup.day == TODAY


def test_an_old_backup_that_cannot_be_opened_is_no_fault_of_todays(live):
    (backup_schedule.folder() / "unreadable.sqlite3").mkdir()
    backup_schedule.look_after()
    assert (condition.backup_fault, recovery.newest_sound().day) == ("", TODAY)


def test_a_backup_that_cannot_be_made_is_reported_until_one_is(live):
    live.with_name("backups").touch()
    backup_schedule.look_after()
    assert (condition.backup_fault, condition.damage) == ("File exists", None)
    live.with_name("backups").unlink()
    backup_schedule.look_after()
    assert condition.backup_fault == ""


@pytest.mark.parametrize(
    ("lose", "state"),
    [
        (Path.unlink, "missing"),
        (lambda path: path.write_bytes(b""), "empty"),
        (lambda path: run(path, "DELETE FROM accounts_user"), "empty"),
    ],
)
def test_a_lost_database_does_not_pass_for_a_new_install(live, lose, state):
    backup_schedule.daily(MONDAY)
    lose(live)
    with pytest.raises(CommandError, match=rf"(?s)is {state}, .*restore .*daily-2026-01-05"):
        database.migrate()
    backups.restore(live.parent / "backups" / "daily-2026-01-05.sqlite3")
    assert (recovery.loss(), run(live, NAME)) == ("", [("The Salt Road",)])


def test_a_new_install_that_has_backed_itself_up_is_still_new(live):
    run(live, "DELETE FROM accounts_user")
    backup_schedule.daily(MONDAY)
    assert recovery.loss() == ""


def test_a_backup_copied_over_the_database_is_taken_up_whole(live, settings, tmp_path):
    add_picture(live, 1)
    before = contents(live)
    backup_schedule.daily(MONDAY)
    rename_and_die(live, "Of the overwritten database")
    shutil.copy(live.parent / "backups" / "daily-2026-01-05.sqlite3", live)
    settings.SECRET_KEY = "a new key"
    database.take_up_copy()
    assert (contents(live), settings.SECRET_KEY) == (before, "the key of this install")
    backup_schedule.daily(MONDAY + timedelta(1))
    assert recovery.newest_sound().day == MONDAY + timedelta(1)


def test_a_copied_backup_that_was_played_on_can_be_backed_up(live, backup, tmp_path):
    shutil.copy(backup, live)
    run(live, "PRAGMA journal_mode=WAL")
    rename_and_die(live, "Played on")
    backups.make(tmp_path / "later")
    database.take_up_copy()
    assert run(live, NAME) == [("Played on",)]
    backups.restore(tmp_path / "later")
    assert run(live, NAME) == [("Played on",)]


def test_what_a_killed_backup_left_is_cleared_but_not_work_in_hand_or_a_users_folder(
    live, tmp_path
):
    left = [backup_schedule.folder() / ".countup-killed", tmp_path / ".countup-killed"]
    for folder in (*left, tmp_path / ".countup-gamedata"):
        folder.mkdir()
        shutil.copy(live, folder)
    (left[1] / scratch.LOCK).touch()
    with scratch.folder_in(tmp_path) as in_hand:
        backup_schedule.daily(MONDAY)
        backups.make(tmp_path / "backup")
        assert set(tmp_path.rglob(".countup-*")) == {in_hand, tmp_path / ".countup-gamedata"}


def test_automatic_backups_hold_each_picture_once_and_for_as_long_as_one_needs_it(live):
    folder = backup_schedule.folder()

    def copies(data):
        files = (each for each in folder.rglob("*") if each.is_file())
        return sum(data[100_000:100_020] in each.read_bytes() for each in files)

    kept, erased = add_picture(live, 1), add_picture(live, 2)
    before = contents(live)
    backup_schedule.daily(MONDAY + timedelta(1))
    run(live, "DELETE FROM campaigns_picture WHERE jpeg = ?", erased)
    backup_schedule.daily(MONDAY + timedelta(2))
    assert (copies(kept), copies(erased)) == (1, 1)

    backups.restore(folder / "daily-2026-01-06.sqlite3")
    assert contents(live) == before

    run(live, "DELETE FROM campaigns_picture WHERE jpeg = ?", erased)
    (folder / "daily-2026-01-06.sqlite3").unlink()
    backup_schedule.daily(MONDAY + timedelta(3))
    assert (copies(kept), copies(erased)) == (1, 0)


def test_an_automatic_backup_shares_the_full_sizes_and_leaves_out_the_small(live):
    data = add_picture(live, 1)
    run(
        live, "UPDATE campaigns_picture SET small = jpeg, [full] = ? WHERE jpeg = ?", data * 9, data
    )
    backup_schedule.daily(MONDAY)
    made = backup_schedule.folder() / "daily-2026-01-05.sqlite3"
    assert made.stat().st_size < len(data * 9)
    backups.restore(made)
    assert (data, None, data * 9) in run(live, "SELECT jpeg, small, [full] FROM campaigns_picture")


def test_a_copy_of_the_backups_folder_restores_elsewhere_but_a_lone_file_is_refused(live, tmp_path):
    add_picture(live, 1)
    before = contents(live)
    backup_schedule.daily(MONDAY)
    stick = Path(shutil.move(backup_schedule.folder(), tmp_path / "stick"))
    lone = Path(shutil.copy(stick / "daily-2026-01-05.sqlite3", tmp_path))
    with pytest.raises(backups.BadBackup, match=r"which lacks \d pictures"):
        backups.restore(lone)
    backups.restore(lone, anyway=True)
    assert {jpeg[:2] for (jpeg,) in run(live, "SELECT jpeg FROM campaigns_picture")} == {
        b"\xff\xd8"
    }
    backups.restore(stick / lone.name)
    assert contents(live) == before


def test_the_next_backup_mends_a_damaged_picture_of_the_older_ones(live):
    add_picture(live, 1)
    before = contents(live)
    backup_schedule.daily(MONDAY)
    for each in (backup_schedule.folder() / "pictures").iterdir():
        zero(each, 1)
    backup_schedule.daily(MONDAY + timedelta(1))
    backups.restore(backup_schedule.folder() / "daily-2026-01-05.sqlite3")
    assert contents(live) == before


def test_the_backup_for_going_back_to_the_first_release_holds_its_pictures(live, tmp_path):
    shutil.copy(KEPT / "backup-1.sqlite3", live)
    run(live, "PRAGMA journal_mode=WAL")
    pictures = run(live, "SELECT jpeg FROM campaigns_picture")
    assert countup("demo", "--game", "step", folder=live.parent).returncode == 0
    [made] = live.parent.glob("backups/before-upgrade-*")
    assert run(made, "SELECT jpeg FROM campaigns_picture") == pictures != []


def test_a_damaged_database_is_not_upgraded_and_the_host_is_told_what_still_opens_it(live):
    shutil.copy(KEPT / "backup-1.sqlite3", live)
    run(live, "PRAGMA journal_mode=WAL")
    applied = run(live, "SELECT name FROM django_migrations")
    damage(live)
    said = countup("demo", folder=live.parent).stderr
    assert "has no sound backup" in said
    assert "the earlier Countup can still open it" in said
    assert run(live, "SELECT name FROM django_migrations") == applied
