"""Whether a database is sound, and whether a backup still holds what it was made with."""

import sqlite3
from collections.abc import Iterator, Set
from contextlib import contextmanager
from hashlib import sha256

import msgspec
from django.db.migrations.loader import MigrationLoader

from archives.backups.files import quoted, tables_of

LABEL = "countup_backup"  # the table that makes a database a backup: its secret key and digest

# integrity_check cannot see that the last page of a long row is blank. Such a page is nearly full,
# so it leaves at least this many zeros in some value.
ZEROS_IN_TEXT = 256
ZEROS_AFTER_PICTURE = 2048

NO_TABLES = "its list of tables cannot be read"


class BadBackup(Exception):
    pass


class Damaged(BadBackup):
    """Its argument says how."""

    def __str__(self) -> str:
        return f"The data is damaged: {self.args[0]}."


def is_newer(applied: Set[tuple[str, str]]) -> bool:
    known = MigrationLoader(None).disk_migrations
    return any(each not in known for each in applied if not _is_djangos(each[0]))


def _is_djangos(app: str) -> bool:
    return app in ("auth", "contenttypes", "sessions")


@contextmanager
def noticing_damage() -> Iterator[None]:
    """A full disk or a busy database is no damage, and its error passes through."""
    try:
        yield
    except UnicodeDecodeError:  # in SQLite's own message, which quotes the file
        raise Damaged(NO_TABLES) from None
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if code not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise
        raise Damaged(str(error)[:200]) from None


def check_structure(database: sqlite3.Connection) -> None:
    with noticing_damage():
        (found,) = database.execute("PRAGMA integrity_check(1)").fetchone()
        if found != "ok":
            raise Damaged(found.splitlines()[-1][:200])
        for table in tables_of(database):
            if not isinstance(table, str):
                raise Damaged(NO_TABLES)
            if _has_blank_value(database, table):
                raise Damaged(f"part of a row in {table} is blank")


def _has_blank_value(database: sqlite3.Connection, table: str) -> bool:
    signs = ["0"]
    for name, kind in database.execute("SELECT name, type FROM pragma_table_info(?)", [table]):
        column = quoted(name)
        if kind.lower() == "text":
            signs.append(f"instr(CAST({column} AS BLOB), zeroblob({ZEROS_IN_TEXT}))")
        elif kind.lower() == "blob":
            end = f"substr({column}, -{ZEROS_AFTER_PICTURE})"
            is_webp = f"substr({column}, 1, 4) = CAST('RIFF' AS BLOB)"  # flat colour is zeros there
            signs.append(f"({end} = zeroblob({ZEROS_AFTER_PICTURE}) AND NOT {is_webp})")
    query = f"SELECT 1 FROM {quoted(table)} WHERE {' OR '.join(signs)} LIMIT 1"
    return database.execute(query).fetchone() is not None


def _digest(database: sqlite3.Connection, key: str) -> str:
    """Of the contents, so that it does not matter how a program has laid out the file.

    Backups hold it, so it can never change. docs/formats.md describes it.
    """
    digest = sha256(msgspec.msgpack.encode(key))
    schema = (
        "SELECT type, name, tbl_name, sql FROM sqlite_master "
        "WHERE tbl_name != ? AND tbl_name NOT LIKE 'sqlite_stat%' ORDER BY name"
    )
    for entry in database.execute(schema, [LABEL]).fetchall():
        digest.update(msgspec.msgpack.encode(entry))
        kind, name, *_ = entry
        if kind == "table":
            for row in database.execute(f"SELECT * FROM {quoted(name)} ORDER BY 1"):
                digest.update(msgspec.msgpack.encode(row))
    return digest.hexdigest()


def seal(database: sqlite3.Connection, key: str) -> None:
    """With the key, a restore signs nobody out."""
    with noticing_damage():
        digest = _digest(database, key)
    database.execute(f"DROP TABLE IF EXISTS {LABEL}")
    database.execute(f"CREATE TABLE {LABEL} (secret_key TEXT, digest TEXT)")
    database.execute(f"INSERT INTO {LABEL} VALUES (?, ?)", [key, digest])


def label_of(database: sqlite3.Connection) -> tuple[str, str | None]:
    """Its key and its digest. An older backup has no digest, and a plain copy has neither."""
    with noticing_damage():
        if LABEL not in tables_of(database):
            return "", None
        match database.execute(f"SELECT * FROM {LABEL}").fetchall():
            case [(str(key),)]:
                return key, None
            case [(str(key), str(digest))]:
                return key, digest
    raise Damaged("its secret key or its digest cannot be read")


def check_digest(database: sqlite3.Connection) -> bool:
    """Says whether it has one."""
    key, digest = label_of(database)
    with noticing_damage():
        if digest is not None and digest != _digest(database, key):
            raise Damaged("it has changed since the backup was made")
    return digest is not None


def check_is_ours(database: sqlite3.Connection) -> None:
    try:
        with noticing_damage():
            tables = tables_of(database)
    except Damaged as error:
        cause = error.args[0]
        raise BadBackup(f"That file is damaged, or is not a Countup backup: {cause}.") from None
    if not {"django_migrations", "campaigns_campaign"} <= set(tables):
        raise BadBackup("That file is not a Countup backup.")


def check_version(database: sqlite3.Connection) -> bool:
    """Says whether it is up to date."""
    with noticing_damage():
        applied = set(database.execute("SELECT app, name FROM django_migrations"))
    if is_newer(applied):
        raise BadBackup("That backup is from a newer Countup. Upgrade this one first.")
    return applied >= MigrationLoader(None).disk_migrations.keys()
