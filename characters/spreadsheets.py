"""CSV as spreadsheets save it, and as they can safely open it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from campaigns.models import MAX_ROWS
from campaigns.search_text import fold
from characters.tabular import records
from characters.tabular.records import Record
from rules.errors import RuleError
from rules.wording import listed

MAX_MEGABYTES = 2
MAX_COLUMNS = 16_384  # as in Excel, which may save them all
MAX_LINES = 100_000
DELIMITERS = ",;\t|"
ROWS_ABOVE = 50  # titles and the like, before the headings
LONGEST_HEADING = 100
FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r])")
NO_VALUE = re.compile(r"|`{3,}|~{3,}|:?-+:?")  # nothing, a code fence, or a table's rule
TOTALS = ("total", "totals", "subtotal", "grandtotal", "sum")

# Those that are detected. With any more, a short Windows-1252 file is often taken for one of them.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
# Those that a GM can choose.
ENCODING_CHOICES = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows-1252)",
    "mac-roman": "Western European (Mac Roman)",
    "cp850": "Western European (DOS 850)",
    "cp1250": "Polish, Czech, Hungarian (Windows-1250)",
    "iso8859-2": "Polish, Czech, Hungarian (ISO 8859-2)",
    "cp1251": "Russian, Ukrainian (Windows-1251)",
    "koi8-r": "Russian (KOI8-R)",
    "cp866": "Russian (DOS 866)",
    "mac-cyrillic": "Russian (Mac Cyrillic)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "euc-jp": "Japanese (EUC-JP)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}
ENCODING_NAMES = ENCODING_CHOICES | {
    "ascii": "unaccented text (ASCII)",
    "utf-8-sig": ENCODING_CHOICES["utf-8"],
    "utf-16-le": ENCODING_CHOICES["utf-16"],
    "utf-16-be": ENCODING_CHOICES["utf-16"],
}
NOT_TEXT = "That is not a CSV file or a workbook. In your spreadsheet, save it as .xlsx or CSV."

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
    totals: list[int] = field(default_factory=list)  # the numbers of rows that only add others up


def check_size(size: int, what: str = "That file") -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise RuleError(f"{what} is over the limit of {MAX_MEGABYTES} MB.", "file")


def encoding_of(data: bytes) -> str:
    import chardet  # which takes 8 MB, and most servers never read a CSV file

    found = chardet.detect(
        data, include_encodings=ENCODINGS, compat_names=False, max_bytes=MAX_MEGABYTES * 2**20
    )
    if found["encoding"] is None:
        raise RuleError(NOT_TEXT, "file")
    return found["encoding"]


def decoded(data: bytes, encoding: str = "") -> str:
    """In the encoding that the GM has chosen, if any."""
    check_size(len(data))
    encoding = encoding or encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        name = ENCODING_NAMES[encoding]
        raise RuleError(f"That file is not in {name}. Choose another encoding.", "file") from None
    if "\0" in text:
        raise RuleError(NOT_TEXT, "file")
    return text.removeprefix("\N{BYTE ORDER MARK}")


def whole_number(cell: str) -> str:
    """As a form takes it, from +2, 2.0, 2,00 or 2E+00. Anything else is left as it is."""
    number = records.number_in(cell)
    return str(int(number)) if number is not None and number.is_integer() else cell


def _key(heading: str) -> str:
    trimmed = heading.strip()
    return fold(trimmed).replace(" ", "") if 0 < len(trimmed) <= LONGEST_HEADING else ""


def _known(columns: Columns) -> dict[str, str]:
    return {_key(heading): name for name, headings in columns.items() for heading in headings}


def _top_rows(text: str) -> Iterator[Record]:
    for delimiter in DELIMITERS:
        yield from islice(records.split(text, delimiter), ROWS_ABOVE)


def _score(cells: list[str], known: Mapping[str, str]) -> int:
    return sum(_key(cell) in known for cell in set(cells[:MAX_COLUMNS]))


def headings_in(text: str, columns: Columns) -> int:
    """How many of these columns its row of headings names."""
    known = _known(columns)
    return max((_score(row.cells, known) for row in _top_rows(text)), default=0)


def read(text: str, columns: Columns, required: Sequence[str]) -> CsvTable:
    """The headings are in the first row that names the most columns, under any delimiter."""
    known = _known(columns)
    top = max(_top_rows(text or "\n"), key=lambda row: _score(row.cells, known))
    if len(top.cells) > MAX_COLUMNS:
        raise RuleError(f"Row {top.number} is over the limit of {MAX_COLUMNS:,} columns.", "file")
    names = [known.get(_key(heading), "") for heading in top.cells]
    if missing := [columns[name][0] for name in required if name not in names]:
        _check_for_swallowed(text, missing)
        raise RuleError(f"No row of headings has {listed(missing)}.", "file")
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise RuleError(f"Two columns are headed {columns[twice][0]}.", "file")
    figures = [name for name in required if name != "name"]
    rows, totals = _without_totals(_rows_under(top, text, names, figures), figures)
    ignored = [
        heading.strip()
        for heading, name in zip(top.cells, names, strict=True)
        if heading.strip() and not name
    ]
    return CsvTable(rows, ignored, totals)


def _rows_under(top: Record, text: str, names: list[str], figures: list[str]) -> Iterator[CsvRow]:
    heading_keys = [_key(heading) for heading in top.cells]
    places = [names.index(name) for name in figures]
    for record in records.split(_without_empty_end(text, top.delimiter), top.delimiter):
        if record.number > MAX_LINES:
            raise RuleError(
                f"That is over the limit of {MAX_LINES:,} rows, with empty ones.", "file"
            )
        if record.has_open_quote() or record.holds_other_rows(places):
            raise _open_quote(record)
        if record.number > top.number and not _holds_no_gmc(record.cells, heading_keys):
            yield _row(record.number, record.cells, names)


def _without_empty_end(text: str, delimiter: str) -> str:
    """A spreadsheet may save a million empty rows. The last one's own empty cells are kept."""
    filled = len(text.rstrip(delimiter + "\r\n"))
    return text[: len(text) - len(text[filled:].lstrip(delimiter))]


def _holds_no_gmc(cells: list[str], heading_keys: list[str]) -> bool:
    """It is blank, or Markdown's markup, or the headings again."""
    return all(NO_VALUE.fullmatch(cell.strip()) for cell in cells) or (
        len(cells) == len(heading_keys)
        and all(_key(cell) == key for cell, key in zip(cells, heading_keys, strict=True))
    )


def _check_for_swallowed(text: str, headings: Sequence[str]) -> None:
    """Headings that seem to be missing may be inside a quote that opens before them."""
    for row in _top_rows(text):
        if len(row.lines) > 1 and row.has_open_quote():
            inside = "".join(row.lines[:ROWS_ABOVE]).casefold()
            if all(heading.casefold() in inside for heading in headings):
                raise _open_quote(row)


def _open_quote(record: Record) -> RuleError:
    return RuleError(
        f'Row {record.number} has a quote (") that opens a cell and is not closed at the end of '
        "it, so it would swallow what follows. Close it, or take it out.",
        "file",
    )


def _without_totals(rows: Iterable[CsvRow], figures: list[str]) -> tuple[list[CsvRow], list[int]]:
    """A GMC may be called Total, but has every figure, and not the sums of the others for them."""
    kept = []
    totals = []
    sums = dict.fromkeys(figures, 0.0)
    for row in rows:
        given = {name: records.number_in(row.cells.get(name, "")) for name in figures}
        if _key(row.cells.get("name", "")) in TOTALS and (given == sums or None in given.values()):
            totals.append(row.number)
        else:
            kept.append(row)
            sums = {name: sums[name] + (given[name] or 0) for name in figures}
        if max(len(kept), len(totals)) > MAX_ROWS:
            raise RuleError(f"A campaign holds at most {MAX_ROWS:,} characters.", "file")
    return kept, totals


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
