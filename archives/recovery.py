"""Noticing that a SQLite database is damaged or lost, and finding the backup to put back."""

import logging
import re
import sqlite3
from contextlib import suppress
from datetime import date
from pathlib import Path

from django.conf import settings
from django.db import connection

from accounts.models import User
from archives.backups import DATABASE, BadBackup, Damaged, checks
from archives.backups.files import opened, tables_of
from campaigns.database import condition
from campaigns.database.condition import Damage, SoundBackup

logger = logging.getLogger(__name__)


def check() -> Damage | None:
    try:
        with checks.noticing_damage(), opened(Path(connection.settings_dict["NAME"])) as database:
            checks.check_structure(database)
    except Damaged as error:
        note(error)
    except sqlite3.Error as error:
        logger.error("The database could not be checked: %s", error)
    return condition.damage


def note(error: Damaged) -> None:
    condition.damage = Damage(error.args[0], newest_sound())


def warning(damage: Damage) -> str:
    said = f"The database in {settings.DATA_DIR} is damaged: {damage.cause}."
    return f"{said}\n{advice(damage.backup)}"


def advice(backup: SoundBackup | None) -> str:
    if backup is None:
        return "The data folder has no sound backup. If you keep your own, restore the newest."
    return (
        f"The newest sound backup is from {backup.day}. With Countup stopped, restore it:\n\n"
        f"  {backup.command}\n"
    )


def _backups() -> list[SoundBackup]:
    """The newest first, as yet unchecked. What a restore set aside was unwanted, so it is last."""
    data: Path = settings.DATA_DIR
    found = []
    for pattern in ("backups/*.sqlite3", f"before-restore-*/{DATABASE}"):
        paths = [path for path in data.glob(pattern) if path.is_file()]
        paths.sort(key=lambda path: (_day_of(path), path.stat().st_mtime), reverse=True)
        found += [SoundBackup(path, _day_of(path)) for path in paths]
    return found


def _day_of(path: Path) -> date:
    """By its name if it can, since copying a folder changes the times of its files."""
    name = str(path.relative_to(settings.DATA_DIR))
    with suppress(ValueError):
        return date.fromisoformat("".join(re.findall(r"\d{4}-\d\d-\d\d", name)[:1]))
    return date.fromtimestamp(path.stat().st_mtime)


def newest_sound() -> SoundBackup | None:
    for backup in _backups():
        with suppress(BadBackup, sqlite3.Error), opened(backup.path) as database:
            checks.check_is_ours(database)
            checks.check_structure(database)
            checks.check_digest(database)
            if _has_accounts(database):
                return backup
    return None


def _has_accounts(database: sqlite3.Connection) -> bool:
    table = User._meta.db_table
    if table not in tables_of(database):
        return False
    return database.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone() is not None


def _is_blank(path: Path) -> bool:
    """An empty file is not opened, since SQLite would delete the -wal file beside it."""
    if not (path.exists() and path.stat().st_size):
        return True
    with suppress(Damaged), checks.noticing_damage(), opened(path) as database:
        return not _has_accounts(database)
    return False


def loss() -> str:
    """What to say if the database is gone or holds nothing, though its backups hold something."""
    data: Path = settings.DATA_DIR
    if not _is_blank(data / DATABASE) or all(_is_blank(each.path) for each in _backups()):
        return ""
    state = "empty" if (data / DATABASE).exists() else "missing"
    return (
        f"The database in {data} is {state}, but there are backups of it.\n"
        f"{advice(newest_sound())}\n"
        "To start afresh instead, give another --data-dir, "
        "or move “backups” and any “before-restore” folders away."
    )
