"""The tables as a file of house rules has them."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from rules.errors import RuleError
from rules.step import row_ids
from rules.step.dice import notation, parse_dice
from rules.step.house_tables import (
    LAYOUTS,
    MAX_NAME,
    MAX_ROWS,
    HouseTableLayout,
    as_shown,
    rows_of,
    with_tables,
)
from rules.step.tables import DEFAULTS, Rung, Tables
from rules.wording import listed

MAX_ID = 200
UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
WANTED = {str: "text, in quotes", int: "a whole number", bool: "true or false"}


def written(tables: Tables) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, layout in LAYOUTS.items():
        rows = rows_of(tables, key)
        if layout.row is Rung:
            found[key] = [notation(row.dice) for row in rows]
        elif layout.is_named:
            traced = row_ids.traced(rows, rows_of(DEFAULTS, key))
            found[key] = [{"id": row.key} | _cells(row, layout) for row in traced]
        else:
            found[key] = _cells(rows[0], layout)
    return found


def _cells(row: Any, layout: HouseTableLayout) -> dict[str, Any]:
    return {column.field: getattr(row, column.field) for column in layout.columns}


def taken(tables: Tables, file: Mapping[str, Any], new_token: Callable[[], str]) -> Tables:
    """Each table that the file has replaces the campaign's, unless only their ids differ."""
    incoming = {}
    for key, value in file.items():
        if key not in LAYOUTS:
            raise RuleError(f"There is no table “{key[:40]}”. They are: {', '.join(LAYOUTS)}.")
        rows = _read_table(LAYOUTS[key], value)
        if LAYOUTS[key].is_named:
            before = rows_of(tables, key)
            rows = row_ids.with_ids(rows, before, rows_of(DEFAULTS, key), {}, new_token)
        incoming[key] = rows
    after = with_tables(tables, incoming)
    same = (key for key in LAYOUTS if as_shown(after, key) == as_shown(tables, key))
    return after.but(**{key: getattr(tables, key) for key in same})


def check(tables: Tables) -> None:
    for key, layout in LAYOUTS.items():
        for row in rows_of(tables, key):
            if layout.row is Rung:
                parse_dice(notation(row.dice))
            else:
                _check_cells(row, layout)
    with_tables(tables, {key: rows_of(tables, key) for key in LAYOUTS})


def _read_table(layout: HouseTableLayout, value: Any) -> list[Any]:
    if layout.row is not Rung and not layout.is_named:
        value = [value]
    if not isinstance(value, list):
        raise RuleError(f"{layout.title} must be a list of rows.")
    if len(value) > MAX_ROWS:
        raise RuleError(f"{layout.title}: a table has at most {MAX_ROWS} rows.")
    rows = []
    for number, each in enumerate(value, 1):
        try:
            rows.append(_read_row(layout, each))
        except RuleError as error:
            raise RuleError(f"{layout.title}, row {number}: {error}") from None
    return rows


def _read_row(layout: HouseTableLayout, value: Any) -> Any:
    if layout.row is Rung:
        return Rung(parse_dice(_read_cell("dice", value, str)))
    if not isinstance(value, dict):
        raise RuleError("Write it as an object, between { and }.")
    declared = {each.name: each for each in msgspec.structs.fields(layout.row)}
    if unknown := sorted(value.keys() - declared.keys()):
        raise RuleError(f"There is no column “{unknown[0][:40]}”. They are: {', '.join(declared)}.")
    cells = {}
    for name, field in declared.items():
        if value.get(name) is not None:
            cells[name] = _read_cell(name, value[name], str if name == "id" else field.type)
        elif field.required:
            raise RuleError(f"It needs “{name}”.")
    row: Any = layout.row(**cells)
    if layout.is_named:
        if len(row.name) > MAX_NAME or len(row.key) > MAX_ID:
            raise RuleError(f"A name has at most {MAX_NAME} characters, and an id {MAX_ID}.")
        row = row.but(name=unicodedata.normalize("NFC", row.name), id=row.id and row.id.casefold())
    _check_cells(row, layout)
    return row


def _read_cell(name: str, value: Any, kind: Any) -> Any:
    if isinstance(value, str):
        if UNSTORABLE.search(value):
            raise RuleError("It holds a character that cannot be shown.")
        value = " ".join(value.split() if kind is str else value.casefold().split())
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        wanted = WANTED.get(kind) or listed(kind, "or")
        raise RuleError(f"“{name}” must be {wanted}.") from None


def _check_cells(row: Any, layout: HouseTableLayout) -> None:
    for column in layout.columns:
        value = getattr(row, column.field)
        if value == "":
            raise RuleError("It needs a name.")
        if type(value) is int and not column.lowest <= value <= column.highest:
            raise RuleError(f"“{column.field}” must be from {column.lowest} to {column.highest}.")
