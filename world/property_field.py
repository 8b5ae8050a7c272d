"""A page's properties, as rows of a form. Between the rows and the field they are one JSON list."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from django import forms

from campaigns.search_text import fold
from notes.stored import Property

MAX_PROPERTIES = 50
MAX_NAME = 60
MAX_VALUE = 1000
SPARE_ROWS = 10

_COMMA_OUTSIDE_LINKS = re.compile(r",(?![^\[\]]*\]\])")


class Row(NamedTuple):
    name: str
    value: str
    known: bool


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def _row(each: Property) -> Row:
    value = each.value if isinstance(each.value, str) else ", ".join(each.value)
    return Row(_on_one_line(each.name), _on_one_line(value), each.known)


def _rows(value: str | None) -> list[Row]:
    try:
        return msgspec.json.decode(value or "[]", type=list[Row])
    except msgspec.DecodeError:
        raise forms.ValidationError("The properties could not be read. Reload the page.") from None


def as_rows(properties: Sequence[Property]) -> str:
    return msgspec.json.encode([_row(each) for each in properties]).decode()


def in_words(properties: Sequence[Property]) -> str:
    return "; ".join(f"{row.name}: {row.value}" for row in map(_row, properties))


class PropertyRows(forms.Widget):
    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        rows: list[Row] = []
        while f"{name}-{len(rows)}-name" in data:
            prefix = f"{name}-{len(rows)}"
            typed = (_on_one_line(data.get(f"{prefix}-{part}", "")) for part in ("name", "value"))
            rows.append(Row(next(typed), next(typed), f"{prefix}-known" in data))
        if not rows:
            return data.get(name)
        return msgspec.json.encode([row for row in rows if row.name or row.value]).decode()

    def rows(self, value: str | None) -> list[Row]:
        """With empty ones to fill in."""
        try:
            rows = _rows(value)
        except forms.ValidationError:
            rows = []
        return rows + [Row("", "", known=False)] * SPARE_ROWS


class PropertiesField(forms.Field):
    widget = PropertyRows

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.stored: Sequence[Property] = ()  # which may hold lists and long values, from a file

    def to_python(self, value: str | None) -> tuple[Property, ...]:
        rows = _rows(value)
        if len(rows) > max(MAX_PROPERTIES, len(self.stored)):
            raise forms.ValidationError(f"A page takes at most {MAX_PROPERTIES} properties.")
        untouched = {_row(each)[:2]: each for each in self.stored}
        found = [
            untouched[row[:2]].but(known=row.known) if row[:2] in untouched else self._new(row)
            for row in rows
        ]
        names = [fold(row.name) or row.name for row in rows]
        for row, name in zip(rows, names, strict=True):
            if row[:2] not in untouched and names.count(name) > 1:
                raise forms.ValidationError(f"Two properties are called “{row.name}”.")
        return tuple(found)

    def _new(self, row: Row) -> Property:
        forms.CharField(required=False).clean(row.name + row.value)  # which refuses a NUL
        if not row.name:
            raise forms.ValidationError(f"Name the property that says “{row.value[:40]}”.")
        if len(row.name) > MAX_NAME:
            raise forms.ValidationError(f"A property’s name takes at most {MAX_NAME} characters.")
        if len(row.value) > MAX_VALUE:
            raise forms.ValidationError(
                f"“{row.name}” is {len(row.value):,} characters long, "
                f"and the limit is {MAX_VALUE:,}."
            )
        was_list = any(it.name == row.name and isinstance(it.value, tuple) for it in self.stored)
        if not was_list or "%%" in row.value:  # a secret passage may hold a comma
            return Property(*row)
        parts = (each.strip() for each in _COMMA_OUTSIDE_LINKS.split(row.value))
        return Property(row.name, tuple(filter(None, parts)), row.known)
