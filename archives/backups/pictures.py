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
LIST = "countup_backup_pictures"  # the table that says which picture is which file


def take_out(database: sqlite3.Connection, folder: Path, scratch: Path) -> None:
    """A file that has been damaged or lost is written anew, which mends the older backups too."""
    ids = [pk for (pk,) in database.execute("SELECT id FROM campaigns_picture")]
    if not ids:
        return
    folder.mkdir(mode=0o700, exist_ok=True)
    database.execute("BEGIN")
    database.execute(f"CREATE TABLE {LIST} (id INTEGER PRIMARY KEY, digest TEXT)")
    for pk in ids:
        (data,) = database.execute(
            "SELECT jpeg FROM campaigns_picture WHERE id = ?", [pk]
        ).fetchone()
        digest = sha256(data).hexdigest()
        if _read(digest, [folder]) is None:
            _write(data, scratch / digest).replace(folder / digest)
        database.execute(f"INSERT INTO {LIST} VALUES (?, ?)", [pk, digest])
    database.execute("UPDATE campaigns_picture SET jpeg = x''")
    columns = database.execute("SELECT name FROM pragma_table_info('campaigns_picture')")
    if ("small",) in columns.fetchall():  # not in the backup that is made before an upgrade
        database.execute("UPDATE campaigns_picture SET small = NULL")  # it is made again at need
    database.execute("COMMIT")
    database.execute("VACUUM")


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


def _listed(database: sqlite3.Connection) -> dict[int, str]:
    with noticing_damage():
        if LIST not in tables_of(database):
            return {}
        return {pk: str(digest) for pk, digest in database.execute(f"SELECT * FROM {LIST}")}


def put_back(database: sqlite3.Connection, folders: Sequence[Path]) -> int:
    """Says how many were not to be found. Each of those is now a grey square."""
    missing = 0
    database.execute("BEGIN")
    for pk, digest in _listed(database).items():
        data = _read(digest, folders)
        missing += data is None
        database.execute(
            "UPDATE campaigns_picture SET jpeg = ? WHERE id = ?", [data or _grey_square(), pk]
        )
    database.execute(f"DROP TABLE IF EXISTS {LIST}")
    database.execute("COMMIT")
    return missing


def _grey_square() -> bytes:
    Image.new("RGB", (64, 64), "grey").save(file := BytesIO(), "JPEG")
    return file.getvalue()


def drop_unused(folder: Path, backups: Iterable[Path]) -> None:
    """Raises `Damaged`, and drops none, if a backup cannot say which it needs."""
    needed: set[str] = set()
    for backup in backups:
        with opened(backup) as database:
            needed.update(_listed(database).values())
    for path in folder.glob("[0-9a-f]" * 64):
        if path.name not in needed:
            path.unlink()
