"""What is known to be wrong with the database or its backups, for the pages that must say so."""

import os
import sqlite3
import threading
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from django.conf import settings


@dataclass(frozen=True)
class SoundBackup:
    path: Path
    day: date

    @property
    def command(self) -> str:
        """That restores it, whichever folder it is typed in."""
        script = settings.ASSETS / "run.py"
        python = "py" if os.name == "nt" else "python3"
        countup = f'{python} "{script}"' if script.exists() else "countup"
        return f'{countup} restore "{self.path}" --data-dir "{settings.DATA_DIR}"'


@dataclass(frozen=True)
class Damage:
    cause: str
    backup: SoundBackup | None  # the newest


damage: Damage | None = None
backup_fault = ""  # why today's backup could not be made
in_doubt = threading.Event()  # a query has met damage, so the database is to be checked


def is_corruption(error: BaseException | None) -> bool:
    cause = error if isinstance(error, sqlite3.Error) else error and error.__cause__
    code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
