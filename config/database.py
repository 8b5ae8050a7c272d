"""Bringing the database up to date, whichever it is."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from archives import backup_schedule, backups

MIGRATION_LOCK = 610


def migrate() -> None:
    where = "of DATABASE_URL" if connection.vendor == "postgresql" else f"in {settings.DATA_DIR}"
    try:
        with _alone():
            executor = MigrationExecutor(connection)
            applied = set(executor.loader.applied_migrations)
            if backups.is_newer(applied):
                raise CommandError(
                    f"The database {where} is from a newer Countup. Upgrade this one."
                )
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                if applied and connection.vendor == "sqlite":
                    backup_schedule.before_migration()
                call_command("migrate", verbosity=0)
    except (DatabaseError, connection.Database.Error) as error:  # type: ignore[attr-defined]
        said = f"Cannot open the database {where}: {str(error).strip()}"
        if kept := sorted(settings.DATA_DIR.glob("backups/daily-*.sqlite3")):
            said += f'\nIf it is damaged, restore the newest backup: countup restore "{kept[-1]}"'
        raise CommandError(said) from None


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
