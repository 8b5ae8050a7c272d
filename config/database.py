"""Opening the database and bringing it up to date, whichever it is."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from archives import backup_schedule, backups, recovery
from archives.backups import restoring
from campaigns.database.condition import Damage
from config import environment

MIGRATION_LOCK = 610
INCREMENTAL = 2  # of SQLite's auto_vacuum


def migrate() -> None:
    if connection.vendor == "sqlite":
        check_writable()
        take_up_copy()
        if loss := recovery.loss():
            raise CommandError(loss)
    with advising(), _alone():
        executor = MigrationExecutor(connection)
        applied = set(executor.loader.applied_migrations)
        if backups.is_newer(applied):
            raise CommandError(
                f"The database {_where()} is from a newer Countup. Upgrade this one."
            )
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if applied and connection.vendor == "sqlite":
                _back_up_first()
            call_command("migrate", verbosity=0)


def _back_up_first() -> None:
    try:
        backup_schedule.before_migration()
    except backups.Damaged as error:
        damage = Damage(error.args[0], recovery.newest_sound())
        raise CommandError(
            f"{recovery.warning(damage)}\n"
            "It has not been upgraded, so the earlier Countup can still open it. "
            "Each campaign that the damage has missed can be exported there, and imported here."
        ) from None


def _where() -> str:
    return "of DATABASE_URL" if connection.vendor == "postgresql" else f"in {settings.DATA_DIR}"


@contextmanager
def advising() -> Iterator[None]:
    """A database that cannot be used ends the command, with the backup that would mend it."""
    try:
        yield
    except (DatabaseError, connection.Database.Error, backups.Damaged) as error:  # type: ignore[attr-defined]
        said = f"Cannot open the database {_where()}: {str(error).strip()}"
        if connection.vendor == "sqlite" and (damage := recovery.check()):
            said += f"\n{recovery.advice(damage.backup)}"
        raise CommandError(said) from None


def check_writable() -> None:
    """SQLite would open a file that it may only read, and then refuse every tap."""
    for path in (settings.DATA_DIR, *settings.DATA_DIR.glob(f"{backups.DATABASE}*")):
        if not os.access(path, os.W_OK) and path.exists():
            raise PermissionError(errno.EACCES, "It is read-only", str(path))


def take_up_copy() -> None:
    try:
        key = restoring.take_up_copy(print)
    except backups.BadBackup as error:
        live = settings.DATA_DIR / backups.DATABASE
        raise CommandError(f"{live} is a copy of a backup, and cannot be used. {error}") from None
    if key and not environment.secret_key():
        settings.SECRET_KEY = key


def let_it_shrink() -> None:
    """So that what is erased gives its room back. It takes one rewrite, which needs free disk."""
    with suppress(DatabaseError, sqlite3.Error), connection.cursor() as cursor:
        if cursor.execute("PRAGMA auto_vacuum").fetchone() != (INCREMENTAL,):
            cursor.execute(f"PRAGMA auto_vacuum={INCREMENTAL}")
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def _alone() -> Iterator[None]:
    """Machines that start together migrate one after another.

    The lock has a connection of its own, which also fails at once where the pool would wait.
    """
    if connection.vendor != "postgresql":
        yield
        return
    import psycopg

    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as line:
        line.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        yield
