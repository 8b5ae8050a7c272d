"""What an action did to the rows, in a form that can be stored and played backwards."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import msgspec
from django.apps import apps
from django.db import models

from campaigns.database.fields import StateField, to_json
from campaigns.models import LogEntry, SoftDeleteModel

Path = tuple[str, ...]


class RowRef(msgspec.Struct, frozen=True, array_like=True, gc=False):
    model: str
    id: int

    @classmethod
    def to(cls, row: SoftDeleteModel) -> "RowRef":
        return cls(row.stored_label(), row.pk)

    def load(self) -> SoftDeleteModel:
        return model_labelled(self.model).everything.get(pk=self.id)


@cache
def model_labelled(label: str) -> type[SoftDeleteModel]:
    undoable = (model for model in apps.get_models() if issubclass(model, SoftDeleteModel))
    return {model.stored_label(): model for model in undoable}[label]


def ids_by_model(refs: Iterable[RowRef]) -> dict[str, list[int]]:
    ids = defaultdict(list)
    for ref in refs:
        ids[ref.model].append(ref.id)
    return ids


def loaded(refs: Iterable[RowRef]) -> dict[RowRef, SoftDeleteModel]:
    """With a query for each model, and not for each row."""
    return {
        RowRef(label, pk): row
        for label, ids in ids_by_model(dict.fromkeys(refs)).items()
        for pk, row in model_labelled(label).everything.in_bulk(ids).items()
    }


class Change(msgspec.Struct, frozen=True, array_like=True, gc=False):
    row: RowRef
    path: Path  # a field, then any keys inside it
    before: Any
    after: Any

    def overlaps(self, other: "Change") -> bool:
        shared = min(len(self.path), len(other.path))
        return self.row == other.row and self.path[:shared] == other.path[:shared]


def by_row(changes: Iterable[Change]) -> dict[RowRef, list[Change]]:
    found = defaultdict(list)
    for change in changes:
        found[change.row].append(change)
    return dict(found)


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
            if pk and not parent.is_beside_undo:
                self.needs.add(RowRef(parent.stored_label(), pk))

    def rows(self) -> set[RowRef]:
        return {change.row for change in self.values} | set(self.made)

    def ids_with(self, model: type[SoftDeleteModel], *path: str) -> set[int]:
        """Of the model's rows, those that were made or have a change at the path."""
        label = model.stored_label()
        paths = {change.path for change in self.values}
        wanted = {each for each in paths if each[: len(path)] == path[: len(each)]}
        changed = [change.row for change in self.values if change.path in wanted]
        return {ref.id for ref in changed + self.made if ref.model == label}

    def touches(self, row: SoftDeleteModel, *path: str) -> bool:
        ref = RowRef.to(row)
        probe = Change(ref, path, None, None)
        own = (change for change in self.values if change.row == ref)
        return ref in self.made or any(map(probe.overlaps, own))


def _is_same_thing(old: Any, new: Any) -> bool:
    """One with another id is noted whole, or an undo could leave a mixture of the two."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return False
    return old.keys() == new.keys() and old.get("id") == new.get("id")


def _differences(path: Path, old: Any, new: Any, by_key: bool) -> Iterator[tuple[Path, Any, Any]]:
    if by_key and _is_same_thing(old, new):
        for key in old:
            yield from _differences((*path, key), old[key], new[key], by_key)
    elif old != new:
        yield path, old, new


MISSING = object()


def read(row: SoftDeleteModel, path: Path) -> Any:
    return inside(to_json(getattr(row, path[0])), path[1:])


def inside(value: Any, keys: Path) -> Any:
    for key in keys:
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
