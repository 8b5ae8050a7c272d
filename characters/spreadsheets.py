"""CSV as spreadsheets save it, and as they can safely open it."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from charset_normalizer import from_bytes

from campaigns.search_text import fold
from rules.errors import RuleError
from rules.wording import listed

MAX_MEGABYTES = 2
DELIMITERS = ",;\t|"
ENCODINGS = ["utf_16", "cp1252"]
ROWS_ABOVE = 50  # titles and the like, before the headings
FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r])")

Columns = Mapping[str, Sequence[str]]  # each field with its headings, the usual one first


@dataclass(frozen=True)
class CsvRow:
    number: int  # as a spreadsheet counts
    cells: dict[str, str]
    fault: str = ""


@dataclass(frozen=True)
class CsvTable:
    rows: list[CsvRow]
    ignored: list[str]  # headings that mean nothing here


class _Reading(NamedTuple):
    """A file as it splits under one delimiter."""

    rows: list[list[str]]
    top: int  # the row of headings


def decoded(data: bytes) -> str:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise RuleError(f"That file is over the limit of {MAX_MEGABYTES} MB.", "file")
    # UTF-8 is tried first, as a guess can take a short UTF-8 file for Windows-1252.
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    found = from_bytes(
        data, cp_isolation=ENCODINGS, threshold=1.0, preemptive_behaviour=False
    ).best()
    if found is None or "\0" in str(found):
        raise RuleError("That is not a CSV file. In your spreadsheet, use Save as and CSV.", "file")
    return str(found)


def _key(heading: str) -> str:
    return fold(heading).replace(" ", "")


def read(text: str, columns: Columns, required: Sequence[str]) -> CsvTable:
    """The headings are in the first row that names the most columns, under any delimiter."""
    known = {_key(heading): name for name, headings in columns.items() for heading in headings}
    readings = (_with_heading(_parsed(text, delimiter), known) for delimiter in DELIMITERS)
    rows, top = max(readings, key=lambda reading: _score(reading.rows[reading.top], known))
    heading_keys = [_key(heading) for heading in rows[top]]
    names = [known.get(key, "") for key in heading_keys]
    if missing := [columns[name][0] for name in required if name not in names]:
        raise RuleError(f"No row of headings has {listed(missing)}.", "file")
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise RuleError(f"Two columns are headed {columns[twice][0]}.", "file")
    found = [
        _row(number, cells, names)
        for number, cells in enumerate(rows[top + 1 :], top + 2)
        if any(map(str.strip, cells)) and [_key(cell) for cell in cells] != heading_keys
    ]
    ignored = [
        heading.strip()
        for heading, name in zip(rows[top], names, strict=True)
        if heading.strip() and not name
    ]
    return CsvTable(found, ignored)


def _parsed(text: str, delimiter: str) -> list[list[str]]:
    csv.field_size_limit(MAX_MEGABYTES * 2**20)
    lines = io.StringIO(text, newline=None)
    return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True)) or [[]]


def _score(cells: list[str], known: Mapping[str, str]) -> int:
    return sum(_key(cell) in known for cell in cells)


def _with_heading(rows: list[list[str]], known: Mapping[str, str]) -> _Reading:
    places = range(min(ROWS_ABOVE, len(rows)))
    return _Reading(rows, top=max(places, key=lambda place: _score(rows[place], known)))


def _row(number: int, cells: list[str], names: list[str]) -> CsvRow:
    values = {name: _unguarded(cell) for name, cell in zip(names, cells, strict=False) if name}
    if any(map(str.strip, cells[len(names) :])):
        fault = "It has more cells than there are headings. Is a comma not in quotes?"
        return CsvRow(number, values, fault)
    return CsvRow(number, values)


def _guarded(cell: str) -> str:
    return f"'{cell}" if FORMULA.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def written(columns: Columns, rows: Iterable[Mapping[str, str]]) -> bytes:
    """With the BOM that Excel needs, and every cell quoted, for locales that split on others."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow(headings[0] for headings in columns.values())
    writer.writerows([_guarded(row[name]) for name in columns] for row in rows)
    return out.getvalue().encode("utf-8-sig")
