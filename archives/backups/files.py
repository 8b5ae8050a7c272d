"""SQLite files, opened without Django."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

DATABASE = "countup.sqlite3"
KEY = "secret-key"
ROLLBACK_MODE = slice(18, 20), b"\1\1"  # in SQLite's header


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(path, timeout=20, isolation_level=None)) as database:
        database.execute("PRAGMA fullfsync=ON")
        yield database


def tables_of(database: sqlite3.Connection) -> list[str]:
    found = database.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
    return [name for (name,) in found]


def quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def stands_alone(path: Path) -> bool:
    """A backup does. A database that has been served may have its latest writes in a -wal file.

    Not for a file that this process has open: closing it here would drop SQLite's locks.
    """
    where, mark = ROLLBACK_MODE
    with path.open("rb") as file:
        return file.read(100)[where] == mark
