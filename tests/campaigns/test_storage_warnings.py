from datetime import date
from pathlib import Path

import pytest
from django.db import connection

from campaigns.database import condition
from campaigns.database.condition import Damage, SoundBackup
from tests.table import text_of


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("damage", Damage("page 9", None), "The data folder has no sound backup"),
        (
            "damage",
            Damage("page 9", SoundBackup(Path("daily-2026-01-05.sqlite3"), date(2026, 1, 5))),
            "The newest sound backup is daily-2026-01-05.sqlite3",
        ),
        ("backup_fault", "disk is full", "Today’s backup could not be made Disk is full."),
    ],
)
def test_only_the_host_is_warned_on_the_home_page(table, monkeypatch, name, value, words):
    host = table.gm.seat.user
    host.is_superuser = True
    host.save()
    assert "backup" not in text_of(table.gm.client.get("/"))
    monkeypatch.setattr(condition, name, value)
    assert words in text_of(table.gm.client.get("/"))
    assert "backup" not in text_of(table.ana.client.get("/"))


@pytest.mark.only("sqlite")
def test_a_commit_reaches_the_disk_itself_on_macos_too(db):
    with connection.cursor() as cursor:
        found = [
            cursor.execute(f"PRAGMA {name}").fetchone() for name in ("fullfsync", "synchronous")
        ]
    assert found == [(1,), (2,)]
