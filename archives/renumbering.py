"""A row as JSON, and back, with every id in it changed on the way."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import Any

import msgspec
from django.db import models
from msgspec import inspect

from archives.tables import BY_KIND, NAMES, ArchiveTable
from campaigns import extensions
from campaigns.database.fields import StateField, to_json
from campaigns.models import LogEntry

Renumber = Callable[[str, int], int]  # (table, id) -> id

_type_of = cache(inspect.type_info)


def _inside(value: Any, kind: inspect.Type, new: Renumber) -> Any:
    """`kind` is the value's declared type, which marks its ids."""
    if isinstance(value, msgspec.Struct):
        declared = _type_of(type(value))
        assert isinstance(declared, inspect.StructType)
        changes = {f.name: _inside(getattr(value, f.name), f.type, new) for f in declared.fields}
        return msgspec.structs.replace(value, **changes)
    match kind, value:
        case inspect.Metadata(extra={"table": table}), int():
            return new(table, value)
        case inspect.UnionType(types=options), _:
            for option in options:
                value = _inside(value, option, new)
        case inspect.VarTupleType(item_type=item), tuple():
            return tuple(_inside(each, item, new) for each in value)
        case inspect.TupleType(item_types=items), tuple():
            return tuple(_inside(each, item, new) for each, item in zip(value, items, strict=True))
        case inspect.DictType(key_type=key, value_type=item), dict():
            return {_inside(k, key, new): _inside(each, item, new) for k, each in value.items()}
    return value


def renumbered(value: Any, kind: Any, new: Renumber) -> Any:
    return _inside(value, _type_of(kind), new)


def _with_new_ids(field: "models.Field[Any, Any]", value: Any, kind: Any, new: Renumber) -> Any:
    if value is None:
        return None
    if isinstance(field.related_model, type):
        if not value:
            raise ValueError(f"there is no {NAMES[field.related_model]} 0")
        return new(NAMES[field.related_model], value)
    if (field.model, field.name) in BY_KIND:
        return new(kind, value)
    if isinstance(field, StateField):
        return renumbered(value, field.kind, new)
    if (field.model, field.name) == (LogEntry, "data"):
        if kind not in extensions.event_types:
            raise ValueError(f"“{str(kind)[:40]}” is missing from this Countup, so try a newer one")
        event = msgspec.convert(value, extensions.event_types[kind], str_keys=True)
        return to_json(renumbered(event, type(event), new))
    return value


def dumped(table: ArchiveTable, row: models.Model, new: Renumber) -> bytes:
    kind = getattr(row, "kind", "")
    values = {f.name: _with_new_ids(f, getattr(row, f.attname), kind, new) for f in table.fields}
    return msgspec.json.encode(to_json(values), order="sorted") + b"\n"


def loaded(table: ArchiveTable, line: bytes, new: Renumber) -> dict[str, Any]:
    """The row's values, each checked. What the line lacks has its default."""
    given = msgspec.json.decode(line, type=dict[str, Any])
    if unknown := given.keys() - {field.name for field in table.fields}:
        raise ValueError(f"there is no column “{min(unknown)[:40]}”")
    return {
        field.attname: _with_new_ids(
            field, _typed(field, given[field.name]), given.get("kind"), new
        )
        for field in table.fields
        if field.name in given
    }


def _typed(field: "models.Field[Any, Any]", value: Any) -> Any:
    if value is None and field.null:
        return None
    if isinstance(field, StateField):
        if value is None:
            raise ValueError(f"“{field.name}” is null")
        return field.from_json(value)
    if isinstance(field, models.JSONField):
        return value
    if field.is_relation:
        return msgspec.convert(value, int)
    for kind, python in _SCALARS.items():
        if isinstance(field, kind):
            value = msgspec.convert(value, python)
    return value if value == "" else field.clean(value, None)


_SCALARS: dict[type, type] = {
    models.DateTimeField: datetime,
    models.BooleanField: bool,
    models.IntegerField: int,
    models.CharField: str,
    models.TextField: str,
}
