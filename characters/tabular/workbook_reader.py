"""Writes each sheet of a workbook as CSV. It runs as a child, because calamine can abort."""

import csv
import datetime
import io
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from zipfile import ZipFile

import msgspec

from campaigns import child_process
from characters.tabular import survey
from characters.tabular.survey import Place, Survey
from rules.errors import RuleError

ZIP = b"PK\x03\x04"
OLE = b"\xd0\xcf\x11\xe0"  # an .xls, or any of Excel's with a password
MAX_UNPACKED_MEGABYTES = 20
MAX_SHEETS = 100
MAX_MEMORY_MEGABYTES = 400
DATES_NAMED = 5
NOT_A_WORKBOOK = (
    "That is not a CSV file, nor a workbook that can be opened: it is damaged, has a password, or "
    "is of another kind. In your spreadsheet, save it as .xlsx, .ods or CSV."
)
PASSWORD = "That workbook has a password. Save a copy with none, or copy its cells and paste them."
UNPACKED = (
    f"That workbook is over the limit of {MAX_UNPACKED_MEGABYTES} MB, unpacked. Copy your table, "
    "and paste it here."
)


class Worksheet(msgspec.Struct, frozen=True):
    name: str
    text: str
    dates: str  # the first cells that are dates or times, as "C2 (2026-03-07) and 3 more"


def worksheets(data: bytes) -> list[Worksheet]:
    """Those that can be seen, and hold something."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    found = []
    room = MAX_UNPACKED_MEGABYTES * 2**20
    with _reading():
        surveyed = _surveyed(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if len(book.sheet_names) > MAX_SHEETS:
            raise RuleError(f"That workbook is over the limit of {MAX_SHEETS} sheets.")
        for each in book.sheets_metadata:
            if each.typ != SheetTypeEnum.WorkSheet or each.visible != SheetVisibleEnum.Visible:
                continue
            sheet = book.get_sheet_by_name(each.name)
            if sheet.end is None:
                continue
            surveyed.reach(each.name, sheet.end)  # an .xls has had no survey
            rows = sheet.to_python(skip_empty_area=False)
            found.append(_written(each.name, rows, surveyed.unread[each.name]))
            room -= len(found[-1].text)
            if room < 0:  # one long text can be stored once, and stand in many cells
                raise RuleError(UNPACKED)
    return found


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (RuleError, MemoryError):
        raise
    except Exception:  # the zip's, the XML's or calamine's
        raise RuleError(NOT_A_WORKBOOK) from None


def _surveyed(data: bytes) -> Survey:
    if data.startswith(OLE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise RuleError(PASSWORD)
        return Survey()
    with ZipFile(io.BytesIO(data)) as package:
        if sum(each.file_size for each in package.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
            raise RuleError(UNPACKED)
        if "mimetype" not in package.namelist():
            return survey.of_xlsx(package)
        if b"encryption-data" in package.read("META-INF/manifest.xml"):
            raise RuleError(PASSWORD)
        return survey.of_ods(package)


def _written(name: str, rows: Sequence[Sequence[object]], unread: Mapping[Place, str]) -> Worksheet:
    cells = [[_text(value) for value in row] for row in rows]
    for (row, column), text in unread.items():
        cells += [[] for _ in range(row + 1 - len(cells))]
        cells[row] += [""] * (column + 1 - len(cells[row]))
        cells[row][column] = text
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(cells)
    return Worksheet(name, out.getvalue(), _dates(rows))


def _dates(rows: Sequence[Sequence[object]]) -> str:
    found = (
        f"{survey.address((row, column))} ({value})"
        for row, values in enumerate(rows)
        for column, value in enumerate(values)
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta)
    )
    first = ", ".join(islice(found, DATES_NAMED))
    more = sum(1 for _ in found)
    return f"{first} and {more:,} more" if more else first


def _text(value: object) -> str:
    match value:
        case bool():
            return "TRUE" if value else "FALSE"
        case float():
            return f"{value:.15g}"  # a spreadsheet's own precision, at which 0.1 * 30 is 3
        case _:
            return str(value).replace("\0", "")


def _limit_memory() -> None:
    """For what the survey cannot foresee. Only Linux holds a process to it."""
    if sys.platform == "linux":
        import resource

        most = MAX_MEMORY_MEGABYTES * 2**20
        if not 0 <= resource.getrlimit(resource.RLIMIT_DATA)[0] < most:
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


if __name__ == "__main__":
    _limit_memory()
    child_process.answer(worksheets, bytes)
