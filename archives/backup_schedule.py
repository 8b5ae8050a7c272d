"""The backups that an install on SQLite makes by itself, and how they are thinned."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterable
from datetime import date
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from archives import backups

DAYS = 7
WEEKS = 4
MONTHS = 12
UPGRADES = 5
CHECK_SECONDS = 600  # often, because a laptop's timers stop while it sleeps

logger = logging.getLogger(__name__)


def folder() -> Path:
    path: Path = settings.DATA_DIR / "backups"
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def before_migration() -> None:
    backups.make(folder() / f"before-upgrade-{timezone.now():%Y-%m-%d-%H%M%S}.sqlite3")
    for old in sorted(folder().glob("before-upgrade-*.sqlite3"))[:-UPGRADES]:
        old.unlink()


def daily(today: date) -> None:
    if not (path := folder() / f"daily-{today}.sqlite3").exists():
        backups.make(path)
    files = folder().glob("daily-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].sqlite3")
    made = {date.fromisoformat(each.stem.removeprefix("daily-")): each for each in files}
    for day in made.keys() - worth_keeping(made):
        made[day].unlink()


def worth_keeping(days: Iterable[date]) -> set[date]:
    """The newest few, and the first of each of the newest weeks and months that have any."""
    newest_first = sorted(days, reverse=True)
    weeks = {day.isocalendar()[:2]: day for day in newest_first}
    months = {(day.year, day.month): day for day in newest_first}
    return {*newest_first[:DAYS], *[*weeks.values()][:WEEKS], *[*months.values()][:MONTHS]}


def start(at_once: bool) -> None:
    if connection.vendor == "sqlite":
        if at_once:
            _try_daily()
        threading.Thread(target=_keep_on, daemon=True).start()


def _keep_on() -> None:
    while True:
        time.sleep(CHECK_SECONDS)
        _try_daily()


def _try_daily() -> None:
    try:
        daily(date.today())
    except (OSError, sqlite3.Error) as error:
        logger.error("Today's backup could not be made: %s", error)
