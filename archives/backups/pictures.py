"""The automatic backups share one folder of pictures, in which each is named by its digest."""

import sqlite3
from collections.abc import Iterable, Sequence
from hashlib import sha256
from io import BytesIO
from os import fsync
from pathlib import Path

from PIL import Image

from archives.backups.checks import noticing_damage
from archives.backups.files import opened, tables_of

FOLDER = "pictures"
# For each size of a picture, the table that says which is which file.
LISTS = {"jpeg": "countup_backup_pictures", "full": "countup_backup_full_pictures"}


def take_out(database: sqlite3.Connection, folder: Path, scratch: Path) -> None:
    """A file that has been damaged or lost is written anew, which mends the older backups too."""
    if not database.execute("SELECT 1 FROM campaigns_picture").fetchone():
        return
    folder.mkdir(mode=0o700, exist_ok=True)
    found = database.execute("SELECT name FROM pragma_table_info('campaigns_picture')")
    columns = {name for (name,) in found}  # fewer, in the backup that is made before an upgrade
    database.execute("BEGIN")
    for column in sorted(columns & LISTS.keys()):
        _take_out_size(database, column, folder, scratch)
    if "small" in columns:
        database.execute("UPDATE campaigns_picture SET small = NULL")  # it is made again at need
    database.execute("COMMIT")
    database.execute("VACUUM")


def _take_out_size(database: sqlite3.Connection, column: str, folder: Path, scratch: Path) -> None:
    held = f'FROM campaigns_picture WHERE "{column}" IS NOT NULL'
    database.execute(f"CREATE TABLE {LISTS[column]} (id INTEGER PRIMARY KEY, digest TEXT)")
    for (pk,) in database.execute(f"SELECT id {held}").fetchall():
        (data,) = database.execute(f'SELECT "{column}" {held} AND id = ?', [pk]).fetchone()
        digest = sha256(data).hexdigest()
        if _read(digest, [folder]) is None:
            _write(data, scratch / digest).replace(folder / digest)
        database.execute(f"INSERT INTO {LISTS[column]} VALUES (?, ?)", [pk, digest])
        _set(database, column, pk, b"")


def _set(database: sqlite3.Connection, column: str, pk: int, data: bytes) -> None:
    database.execute(f'UPDATE campaigns_picture SET "{column}" = ? WHERE id = ?', [data, pk])


def _write(data: bytes, path: Path) -> Path:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        fsync(file.fileno())
    return path


def _read(digest: str, folders: Sequence[Path]) -> bytes | None:
    if not digest.isalnum():
        return None
    for folder in folders:
        if (path := folder / digest).is_file():
            data = path.read_bytes()
            if sha256(data).hexdigest() == digest:
                return data
    return None


def _listed(database: sqlite3.Connection) -> list[tuple[str, int, str]]:
    """The column, id and digest of each picture that was taken out."""
    with noticing_damage():
        return [
            (column, pk, str(digest))
            for column, table in LISTS.items()
            if table in tables_of(database)
            for pk, digest in database.execute(f"SELECT * FROM {table}")
        ]


def put_back(database: sqlite3.Connection, folders: Sequence[Path]) -> int:
    """Says how many were not to be found. Each of those is now a grey square."""
    missing = set()
    database.execute("BEGIN")
    for column, pk, digest in _listed(database):
        data = _read(digest, folders)
        if data is None:
            missing.add(pk)
        _set(database, column, pk, data or _grey_square())
    for table in LISTS.values():
        database.execute(f"DROP TABLE IF EXISTS {table}")
    database.execute("COMMIT")
    return len(missing)


def _grey_square() -> bytes:
    Image.new("RGB", (64, 64), "grey").save(file := BytesIO(), "JPEG")
    return file.getvalue()


def drop_unused(folder: Path, backups: Iterable[Path]) -> None:
    """Raises `Damaged`, and drops none, if a backup cannot say which it needs."""
    needed: set[str] = set()
    for backup in backups:
        with opened(backup) as database:
            needed.update(digest for *_, digest in _listed(database))
    for path in folder.glob("[0-9a-f]" * 64):
        if path.name not in needed:
            path.unlink()
