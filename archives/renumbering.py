"""A row as JSON, and back, with every id in it changed on the way."""

from datetime import datetime
from typing import Any

import msgspec
from django.db import models

from archives.models import VaultFile
from archives.tables import BY_KIND, NAMES, ArchiveTable
from archives.vaults.content import renumbered_stamp
from campaigns import extensions
from campaigns.database.fields import StateField, to_json
from campaigns.history.stored_ids import Renumber, renumbered
from campaigns.models import LogEntry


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
    if (field.model, field.name) == (VaultFile, "stamp"):
        return renumbered_stamp(value, new)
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
        return msgspec.convert(value, list[str]) if field.default is list else value  # tags
    if field.is_relation:
        return msgspec.convert(value, int)
    for kind, python in _SCALARS.items():
        if isinstance(field, kind):
            value = msgspec.convert(value, python)
    must_be_chosen = field.choices and field.get_default()
    return value if value == "" and not must_be_chosen else field.clean(value, None)


_SCALARS: dict[type, type] = {
    models.DateTimeField: datetime,
    models.BooleanField: bool,
    models.IntegerField: int,
    models.CharField: str,
    models.TextField: str,
}
