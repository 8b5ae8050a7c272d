"""Carrying every row between PostgreSQL and a backup's file."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.db import connection, connections, models, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper

from archives import pg_analyze
from archives.tables import in_batches

FILE = "backup"  # the alias of a backup while rows are copied
BATCH = 50


@contextmanager
def attached(path: Path) -> Iterator[None]:
    own = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": {}}
    connections[FILE] = DatabaseWrapper(connection.settings_dict | own, FILE)
    try:
        yield
    finally:
        connections[FILE].close()
        del connections[FILE]


def kept_models() -> list[type[models.Model]]:
    """Django's own permissions are not used, and each database makes its own."""

    def is_unused(model: type[models.Model] | str | None) -> bool:
        return isinstance(model, type) and model._meta.app_label in ("auth", "contenttypes")

    return [
        model
        for model in apps.get_models(include_auto_created=True)
        if not (
            is_unused(model) or any(is_unused(each.related_model) for each in model._meta.fields)
        )
    ]


def copy_rows(source: str, target: str) -> None:
    """In place of all that the target has, in one transaction."""
    kept = kept_models()
    operations = connections[target].ops
    with transaction.atomic(using=target), connections[target].cursor() as cursor:
        for model in kept:
            cursor.execute(f"DELETE FROM {operations.quote_name(model._meta.db_table)}")
        for model in kept:
            rows = in_batches(model._base_manager.using(source))
            while batch := list(islice(rows, BATCH)):
                model._base_manager.using(target).bulk_create(batch)
            if model._meta.auto_field:
                _carry_last_id(model, source, target)
        pg_analyze.refresh_statistics(target)


def _carry_last_id(model: type[models.Model], source: str, target: str) -> None:
    """An erased row's id is never given again, since links and a TV's pairing still hold it.

    Nor does the target's count go down, since PostgreSQL would keep that if the rest failed.
    """
    table = model._meta.db_table
    highest = model._base_manager.using(target).aggregate(pk=models.Max("pk", default=0))["pk"]
    last = max(highest, _last_id(source, table), _last_id(target, table))
    with connections[target].cursor() as cursor:
        if connections[target].vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        elif last:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])


def _last_id(alias: str, table: str) -> int:
    with connections[alias].cursor() as cursor:
        if connections[alias].vendor == "sqlite":
            cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute("SELECT pg_get_serial_sequence(%s, 'id')", [table])
            (sequence,) = cursor.fetchone()
            cursor.execute(f"SELECT MAX(last_value) FROM {sequence} WHERE is_called")
        return cursor.fetchone()[0] or 0
