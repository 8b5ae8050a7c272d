"""Thousands of rows in one statement, as tuples of values in the form that they are stored in.

The ORM takes ten times as long to build such a statement as SQLite takes to run it. Here the values
can be made ready beforehand, so the write lock is held only for the running.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db import connection, models

Model = type[models.Model]
Values = tuple[Any, ...]

IDS_AT_ONCE = 900  # older builds of SQLite take 999 parameters


def _field(model: Model, name: str) -> "models.Field[Any, Any]":
    field = model._meta.get_field(name)
    assert isinstance(field, models.Field)
    return field


def _table(model: Model) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _columns(model: Model, names: Iterable[str]) -> list[str]:
    return [connection.ops.quote_name(str(_field(model, name).column)) for name in names]


def stored(model: Model, name: str, value: Any) -> Any:
    """A field's value as the database takes it. Text and numbers need no such help."""
    return _field(model, name).get_db_prep_save(value, connection)


def select(model: Model, names: Sequence[str], by: str, ids: Collection[int]) -> list[Values]:
    """These fields, undecoded, of the rows that have one of the `ids` in the field `by`."""
    key, *columns = _columns(model, [by, *names])
    ordered = sorted(ids)
    found = []
    with connection.cursor() as cursor:
        for start in range(0, len(ordered), IDS_AT_ONCE):
            some = ordered[start : start + IDS_AT_ONCE]
            wanted = f"{key} IN ({', '.join(['%s'] * len(some))})"
            cursor.execute(f"SELECT {', '.join(columns)} FROM {_table(model)} WHERE {wanted}", some)
            found += cursor.fetchall()
    return found


def insert(like: models.Model, names: Sequence[str], rows: Sequence[Values]) -> None:
    """Each row has values for these fields, and in all others is `like` an unsaved one."""
    model = type(like)
    others = [
        field
        for field in model._meta.concrete_fields
        if field.name not in names and not field.primary_key
    ]
    same = tuple(stored(model, each.name, getattr(like, each.attname)) for each in others)
    columns = _columns(model, [*names, *(field.name for field in others)])
    places = ", ".join(["%s"] * len(columns))
    sql = f"INSERT INTO {_table(model)} ({', '.join(columns)}) VALUES ({places})"
    _run(sql, [row + same for row in rows])


def insert_for_ids(
    like: models.Model, names: Sequence[str], rows: Sequence[Values], among: models.QuerySet[Any]
) -> list[int]:
    """Also gives the new ids, in order. Nobody else may be adding to the rows they are `among`."""
    if not rows:
        return []
    newest = type(like)._base_manager.aggregate(pk=models.Max("pk", default=0))["pk"]
    insert(like, names, rows)
    return list(among.filter(pk__gt=newest).order_by("pk").values_list("pk", flat=True))


def update(model: Model, names: Sequence[str], rows: Sequence[Values]) -> None:
    """Each row has the values for these fields, and then its id."""
    settings = ", ".join(f"{column} = %s" for column in _columns(model, names))
    _run(f"UPDATE {_table(model)} SET {settings} WHERE id = %s", rows)


def delete(model: Model, ids: Iterable[int]) -> None:
    """For rows that nothing refers to."""
    _run(f"DELETE FROM {_table(model)} WHERE id = %s", [(pk,) for pk in ids])


def _run(sql: str, rows: Sequence[Values]) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(sql, rows)
