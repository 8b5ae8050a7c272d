"""The backups that an install on SQLite makes by itself, and how they are thinned."""

import logging
import sqlite3
import threading
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from archives import backups, recovery, scratch
from archives.backups import pictures
from campaigns.database import condition

DAYS = 7
WEEKS = 4
MONTHS = 12
UPGRADES = 5
CHECK_SECONDS = 600  # often, because a laptop's timers stop while it sleeps
SHARES_PICTURES_SINCE = ("campaigns", "0012_unfinished")

logger = logging.getLogger(__name__)


def folder() -> Path:
    path: Path = settings.DATA_DIR / "backups"
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def before_migration() -> None:
    """This one is for going back, so an earlier Countup must be able to restore it."""
    applied = MigrationRecorder(connection).applied_migrations()
    backups.make(
        folder() / f"before-upgrade-{timezone.now():%Y-%m-%d-%H%M%S}.sqlite3",
        share_pictures=SHARES_PICTURES_SINCE in applied,
    )
    for old in sorted(folder().glob("before-upgrade-*.sqlite3"))[:-UPGRADES]:
        old.unlink()


def daily(today: date) -> None:
    """Old ones go only once a new one has passed its check."""
    if (path := folder() / f"daily-{today}.sqlite3").exists():
        return
    backups.make(path, share_pictures=True)
    files = folder().glob("daily-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].sqlite3")
    made = {date.fromisoformat(each.stem.removeprefix("daily-")): each for each in files}
    for day in made.keys() - worth_keeping(made) - {today}:
        made[day].unlink()
    with suppress(backups.Damaged, sqlite3.Error):  # an old backup's fault, and none of today's
        pictures.drop_unused(folder() / pictures.FOLDER, folder().glob("*.sqlite3"))


def worth_keeping(days: Iterable[date]) -> set[date]:
    """The newest few, and the first of each of the newest weeks and months that have any."""
    newest_first = sorted(days, reverse=True)
    weeks = {day.isocalendar()[:2]: day for day in newest_first}
    months = {(day.year, day.month): day for day in newest_first}
    return {*newest_first[:DAYS], *[*weeks.values()][:WEEKS], *[*months.values()][:MONTHS]}


def start(at_once: bool) -> None:
    if connection.vendor == "sqlite":
        scratch.sweep(settings.DATA_DIR / "backups")
        if at_once and not condition.damage:
            look_after()
        threading.Thread(target=_keep_on, daemon=True).start()


def _keep_on() -> None:
    while not condition.damage:
        condition.in_doubt.wait(CHECK_SECONDS)
        look_after()


def look_after() -> None:
    """Checks a database that is in doubt and, if it is sound, makes today's backup."""
    try:
        if condition.in_doubt.is_set():
            condition.in_doubt.clear()
            recovery.check()
        if not condition.damage:
            daily(date.today())
        condition.backup_fault = ""
    except backups.Damaged as error:
        recovery.note(error)
    except (OSError, sqlite3.Error) as error:
        condition.backup_fault = str(getattr(error, "strerror", None) or error)
        logger.error("Today's backup could not be made: %s", error)
    if condition.damage:
        logger.error(recovery.warning(condition.damage))
