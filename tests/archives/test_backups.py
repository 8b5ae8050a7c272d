import os
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from archives.backup_schedule import worth_keeping
from tests.server import COUNTUP, ROOT, Server, countup, environment
from tests.visitor import HOST, Visitor

KEPT = Path(__file__).parent / "kept" / "backup-1.sqlite3"


@pytest.mark.slow
@pytest.mark.database
def test_a_backup_made_while_serving_restores_and_sets_the_old_data_aside(data_folder, tmp_path):
    folder, file = data_folder, tmp_path / "my backup"
    with Server(folder) as server:
        gm = Visitor.host(server)
        assert countup("backup", file, folder=folder).returncode == 0
        assert "exists already" in countup("backup", file, folder=folder).stderr
        gm.post("/c/1/table/rename/", name="Renamed since")
        assert "Stop it first" in countup("restore", file, folder=folder).stderr
        (tmp_path / "download").write_bytes(gm.get("/backup/").body)
    assert "What was there before is in" in countup("restore", file, folder=folder).stdout
    with server:
        assert "The Salt Road" in gm.get("/c/1/").text
        assert gm.post("/sample/").headers["Location"] == "/c/2/"
    [aside] = folder.glob("before-restore-*/countup.sqlite3")
    with closing(sqlite3.connect(aside)) as old:
        assert old.execute("SELECT name FROM campaigns_campaign").fetchall() == [("Renamed since",)]

    # Into a new install, which is on SQLite whatever this one is on.
    assert countup(
        "restore", tmp_path / "download", folder=tmp_path / "new", DATABASE_URL=""
    ).stdout
    with Server(tmp_path / "new", DATABASE_URL="") as moved:
        assert "Renamed since" in Visitor(moved, gm.cookies).get("/c/1/").text


@pytest.mark.slow
@pytest.mark.database
def test_a_backup_of_an_earlier_release_opens_with_its_fights_and_its_undo(tmp_path):
    assert countup("restore", KEPT, folder=tmp_path / "data").returncode == 0
    with Server(tmp_path / "data") as server:
        gm = Visitor(server)
        assert gm.post("/sign-in/", **HOST).status == 302
        for campaign in (1, 2):
            page = gm.get(f"/c/{campaign}/").text
            assert "Round 1" in page
            undo = page.split('id="undo"')[1].split('hx-post="')[1].split('"')[0]
            assert gm.post(undo).status in (200, 204)
            for path in ("log", "notes", "scenes", "characters", "screen"):
                assert gm.get(f"/c/{campaign}/{path}/").status == 200


def changed(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(statement)
    return file


NEWER = (
    "INSERT INTO django_migrations (app, name, applied) VALUES ('notes', '9999_x', '2030-01-01')"
)


@pytest.mark.slow
@pytest.mark.database
def test_a_bad_backup_is_refused_and_nothing_is_touched(tmp_path):
    folder, data = tmp_path / "data", KEPT.read_bytes()
    (tmp_path / "short").write_bytes(data[: len(data) // 2])
    (tmp_path / "text").write_text("Hello. " * 30)
    changed(shutil.copyfile(KEPT, tmp_path / "newer"), NEWER)
    causes = {
        "short": "damaged",
        "text": "not a Countup backup",
        "newer": "newer Countup",
        "none": "No such file",
    }
    for name, cause in causes.items():
        assert cause in countup("restore", tmp_path / name, folder=folder).stderr
    assert not list(folder.glob("before-restore-*"))


@pytest.mark.only("sqlite")
@pytest.mark.slow
def test_a_backup_is_made_before_a_migration_and_daily_and_newer_data_is_left_alone(tmp_path):
    folder = tmp_path / "data"
    countup("restore", KEPT, folder=folder)
    database = changed(folder / "countup.sqlite3", "DROP TABLE django_session")
    changed(database, "DELETE FROM django_migrations WHERE app = 'sessions'")
    with Server(folder):
        before, daily = sorted((folder / "backups").glob("*.sqlite3"))
    assert (before.name[:14], daily.name[:6]) == ("before-upgrade", "daily-")
    with closing(sqlite3.connect(before)) as old:
        assert not old.execute(
            "SELECT 1 FROM sqlite_master WHERE name = 'django_session'"
        ).fetchall()
    changed(database, NEWER)
    assert "from a newer Countup" in countup("demo", folder=folder).stderr


def test_old_backups_are_thinned_to_days_weeks_and_months():
    kept, last = set(), date(2026, 12, 25)
    for back in range(800, -1, -1):
        kept = worth_keeping({*kept, last - timedelta(back)})
    mondays = {date(2026, 11, 30), date(2026, 12, 7), date(2026, 12, 14)}
    firsts = {date(2026, month, 1) for month in range(1, 13)}
    assert kept == {last - timedelta(back) for back in range(7)} | mondays | firsts


@pytest.mark.slow
@pytest.mark.database
def test_going_back_after_a_restore_gives_the_latest_play_and_the_old_key(data_folder, tmp_path):
    server = Server(data_folder).start()
    gm = Visitor.host(server)
    gm.post("/c/1/table/rename/", name="The latest play")
    server.process.send_signal(signal.SIGKILL)  # which leaves it in the -wal file
    server.process.communicate()

    assert "has no digest" in countup("restore", KEPT, folder=data_folder).stdout
    [aside] = data_folder.glob("before-restore-*/countup.sqlite3")
    alone = shutil.copy(aside, tmp_path / "alone")
    assert countup("restore", alone, folder=data_folder).stdout.startswith("Restored")
    with server:
        assert "The latest play" in gm.get("/c/1/").text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("UPDATE characters_character SET sheet = replace(sheet, 'state', 'stbte')", "a row of"),
        ("UPDATE campaigns_entry SET kind = kind || 'x' WHERE id = 3", "campaigns_entry"),
        ("UPDATE campaigns_seat SET role = 'gl' WHERE id = 1", "its role is “gl”"),
        ("UPDATE scenes_appearance SET character_id = 4096 WHERE id = 1", "4096"),
    ],
)
def test_an_older_backup_is_tried_before_it_replaces_anything(tmp_path, statement, cause):
    file, folder = changed(shutil.copyfile(KEPT, tmp_path / "old"), statement), tmp_path / "data"
    said = countup("restore", file, folder=folder, DATABASE_URL="").stderr
    assert (said[:20], cause in said) == ("Nothing was restored", True), said
    assert not (folder / "countup.sqlite3").exists()


@pytest.mark.only("sqlite")
@pytest.mark.slow
def test_a_server_on_a_damaged_database_says_so_everywhere(data_folder):
    with Server(data_folder) as server:
        gm = Visitor.host(server)
    with server:
        [sound] = data_folder.glob("backups/daily-*")
    sound = sound.rename(sound.with_name("daily-2026-01-05.sqlite3"))
    with closing(sqlite3.connect(data_folder / "countup.sqlite3")) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'scenes_scene'"
        (page,) = database.execute(query).fetchone()
    with (data_folder / "countup.sqlite3").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))

    server.start()
    health, home, scenes = (gm.get(path) for path in ("/healthz", "/", "/c/1/scenes/"))
    assert f'restore "{sound}"' in server.stop()
    assert (health.status, scenes.status) == (503, 500)
    assert "<b>daily-2026-01-05.sqlite3</b>" in home.text
    assert "newest sound backup is from 2026-01-05" in scenes.text
    assert list(data_folder.glob("backups/*.sqlite3")) == [sound]


@pytest.mark.only("sqlite")
@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="needs permissions of the POSIX kind")
@pytest.mark.parametrize("locked", [".", "countup.sqlite3"])
def test_a_read_only_data_folder_or_database_gets_a_plain_message(data_folder, locked):
    (data_folder / "secret-key").write_text("k" * 50)
    (data_folder / locked).chmod(0o500)
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    options = ["--host", "127.0.0.1", "--port", "0", "--no-browser", "--data-dir", data_folder]
    done = subprocess.run(
        [*as_a_user, *COUNTUP, "serve", *options],
        cwd=ROOT,
        env=environment(),
        capture_output=True,
        text=True,
        timeout=60,
    )
    (data_folder / locked).chmod(0o700)
    assert done.stderr.startswith(
        f"Cannot use the data folder: It is read-only: {data_folder / locked}\n"
    )


@pytest.mark.slow
@pytest.mark.database
def test_the_host_imports_an_archive_by_command_while_serving(data_folder):
    with Server(data_folder) as server:
        gm, archive = Visitor.host(server, sample=False), KEPT.with_name("step-1.zip")
        assert "has its founder’s seat" in countup("import", archive, folder=data_folder).stdout
        assert "Round 1" in gm.get("/c/1/").text


@pytest.mark.only("postgresql")
@pytest.mark.slow
def test_a_restore_waits_for_a_server_on_another_data_folder(data_folder, tmp_path):
    with Server(data_folder) as server:
        Visitor.host(server, sample=False)
        done = countup("restore", KEPT, folder=tmp_path / "other", **server.variables)
    assert done.stderr == "Countup is running on this data. Stop it first.\n"
