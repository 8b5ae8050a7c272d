"""Erasing much, in short transactions. SQLite has one write lock, which every table waits for."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from django.db import InterfaceError, OperationalError, connection, models
from django.db.models.functions import Cast, Coalesce, Length
from django.db.transaction import atomic

ROWS = 900  # in one step. SQLite before 3.32 takes at most 999 parameters.
BYTES = 2**21  # in one step, unless a single row is larger
PAGES = 256  # given back to the disk in one step
INCREMENTAL = 2  # SQLite's number for that mode of auto_vacuum
PAUSE_SECONDS = 0.03  # a writer who has only just begun to wait tries again sooner than this


def pause() -> None:
    """Lets in whoever waits to write. Inside a transaction it would only keep them waiting."""
    if not connection.in_atomic_block:
        time.sleep(PAUSE_SECONDS)


def or_later() -> suppress:
    """For clearing away after an action that is saved, and so must not be answered with a failure.

    What a full disk or a lost database leaves undone, the housekeeping finishes.
    """
    return suppress(OperationalError, InterfaceError)


def _size(model: type[models.Model]) -> models.Expression:
    size: models.Expression = models.Value(0)
    for field in model._meta.concrete_fields:
        if isinstance(field, models.BinaryField):
            size += Coalesce(Length(field.name), 0)
        elif isinstance(field, models.TextField | models.JSONField):
            size += Coalesce(Length(Cast(field.name, models.TextField())), 0)
    return size


def _sizes(rows: models.QuerySet[Any]) -> list[tuple[int, int]]:
    return list(rows.order_by().values_list("pk", _size(rows.model))[:ROWS])


def _split(sizes: list[tuple[int, int]]) -> Iterator[list[int]]:
    batch: list[int] = []
    total = 0
    for pk, size in sizes:
        if batch and total + size > BYTES:
            yield batch
            pause()
            batch = []
            total = 0
        batch.append(pk)
        total += size
    if batch:
        yield batch
        pause()


def batches(rows: models.QuerySet[Any]) -> Iterator[list[int]]:
    """The ids for each step, until none is left. So a step must take its rows out of `rows`."""
    while sizes := _sizes(rows):
        yield from _split(sizes)


def batches_among(rows: models.QuerySet[Any], ids: Sequence[int]) -> Iterator[list[int]]:
    """For each step, some of those ids that are in `rows`."""
    for start in range(0, len(ids), ROWS):
        yield from _split(_sizes(rows.filter(pk__in=ids[start : start + ROWS])))


def delete_ids(model: type[models.Model], ids: list[int]) -> None:
    """Just these rows. Django's own `delete` would load them, and all that refers to them."""
    if not ids:
        return
    table = connection.ops.quote_name(model._meta.db_table)
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table} WHERE id IN ({', '.join(['%s'] * len(ids))})", ids)


def delete(rows: models.QuerySet[Any]) -> None:
    """Nothing may refer to them any more."""
    for ids in batches(rows):
        with atomic():
            delete_ids(rows.model, ids)


def give_room_back() -> None:
    """SQLite uses freed pages again, but its file shrinks only when asked to."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.execute("SELECT * FROM pragma_auto_vacuum, pragma_freelist_count")
        [(mode, free)] = cursor.fetchall()
        if mode != INCREMENTAL or not free:
            return
        for _ in range(0, free, PAGES):
            # Python's `execute` would stop after one page, even if all its rows were fetched.
            cursor.executescript(f"PRAGMA incremental_vacuum({PAGES})")
            pause()
        cursor.executescript("PRAGMA wal_checkpoint(PASSIVE)")  # which is when the file is cut
