"""Carrying every row between PostgreSQL and a backup's file."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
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
        for statement in operations.sequence_reset_sql(no_style(), kept):
            cursor.execute(statement)
        pg_analyze.refresh_statistics(target)
