"""What an action did to the rows, in a form that can be stored and played backwards."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec
from django.apps import apps
from django.db import models

from campaigns.database.fields import StateField, to_json
from campaigns.models import LogEntry, Seat, SoftDeleteModel

Path = tuple[str, ...]


class RowRef(msgspec.Struct, frozen=True, array_like=True):
    model: str
    id: int

    @classmethod
    def to(cls, row: SoftDeleteModel) -> "RowRef":
        return cls(row.stored_label(), row.pk)

    def load(self) -> SoftDeleteModel:
        return _model_labelled(self.model).everything.get(pk=self.id)


@cache
def _model_labelled(label: str) -> type[SoftDeleteModel]:
    undoable = (model for model in apps.get_models() if issubclass(model, SoftDeleteModel))
    return {model.stored_label(): model for model in undoable}[label]


class Change(msgspec.Struct, frozen=True, array_like=True):
    row: RowRef
    path: Path  # a field, then any keys inside it
    before: Any
    after: Any

    def overlaps(self, other: "Change") -> bool:
        shared = min(len(self.path), len(other.path))
        return self.row == other.row and self.path[:shared] == other.path[:shared]


class Changes(msgspec.Struct):
    values: list[Change] = []
    made: list[RowRef] = []
    relied_on: list[Change] = []  # values that it left alone, but that it was made for
    needs: set[RowRef] = set()  # the rows that those changed or made belong to

    def __bool__(self) -> bool:
        return bool(self.values or self.made)

    @classmethod
    def of(cls, entry: LogEntry) -> "Changes":
        return msgspec.convert(entry.changes, cls)

    def note(self, row: SoftDeleteModel, name: str, before: Any, after: Any) -> None:
        by_key = getattr(row._meta.get_field(name), "by_key", False)
        for path, old, new in _differences((name,), to_json(before), to_json(after), by_key):
            self.values.append(Change(RowRef.to(row), path, old, new))
        self.note_needs(row)

    def note_needs(self, row: SoftDeleteModel) -> None:
        for field in row._meta.concrete_fields:
            parent = field.related_model
            if not (isinstance(parent, type) and issubclass(parent, SoftDeleteModel)):
                continue
            pk = getattr(row, field.attname)
            if pk and parent is not Seat:
                self.needs.add(RowRef(parent.stored_label(), pk))

    def rows(self) -> set[RowRef]:
        return {change.row for change in self.values} | set(self.made)

    def touches(self, row: SoftDeleteModel, *path: str) -> bool:
        probe = Change(RowRef.to(row), path, None, None)
        return probe.row in self.made or any(probe.overlaps(change) for change in self.values)


def _differences(path: Path, old: Any, new: Any, by_key: bool) -> Iterator[tuple[Path, Any, Any]]:
    if by_key and isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key in old:
            yield from _differences((*path, key), old[key], new[key], by_key)
    elif old != new:
        yield path, old, new


MISSING = object()


def read(row: SoftDeleteModel, path: Path) -> Any:
    value = to_json(getattr(row, path[0]))
    for key in path[1:]:
        if not isinstance(value, dict) or key not in value:
            return MISSING
        value = value[key]
    return value


def written(row: SoftDeleteModel, path: Path, value: Any) -> Any:
    """The whole field's value, with `value` put at the path."""
    name, *keys = path
    if keys:
        whole = inner = to_json(getattr(row, name))
        for key in keys[:-1]:
            inner = inner[key]
        inner[keys[-1]] = value
        value = whole
    field = row._meta.get_field(name)
    if isinstance(field, StateField):
        return field.from_json(value)
    assert isinstance(field, models.Field)
    return field.to_python(value)
