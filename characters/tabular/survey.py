"""A look through a workbook's XML before calamine reads it.

Calamine makes room for every cell up to the farthest, so one stray cell could take gigabytes. It
also gives an error, or a formula that was never worked out, as an empty cell, which would pass
for a figure left out on purpose.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from posixpath import join, normpath
from xml.etree.ElementTree import Element, iterparse, parse
from zipfile import ZipFile

from rules.errors import RuleError

MAX_CELLS = 1_000_000  # from A1 to the farthest, in all sheets together
XLSX = "xl/workbook.xml"
ODS = "content.xml"

Place = tuple[int, int]  # a row and a column, from 0


@dataclass
class Survey:
    unread: dict[str, dict[Place, str]] = field(default_factory=lambda: defaultdict(dict))
    _corners: dict[str, Place] = field(default_factory=dict)
    _cells: int = 0

    def reach(self, sheet: str, place: Place) -> None:
        """Notes a cell that holds something."""
        row, column = self._corners.get(sheet, (-1, -1))
        corner = self._corners[sheet] = max(row, place[0]), max(column, place[1])
        self._cells += (corner[0] + 1) * (corner[1] + 1) - (row + 1) * (column + 1)
        if self._cells > MAX_CELLS:
            raise RuleError(
                f"The sheet “{sheet}” reaches {address(corner)}, which takes the workbook over the "
                f"limit of {MAX_CELLS:,} cells. Delete what lies far outside your table, or copy "
                "the table and paste it here."
            )


def address(place: Place) -> str:
    letters = ""
    column = place[1] + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{place[0] + 1}"


def _place(address: str) -> Place:
    letters, digits = re.findall(r"[A-Z]+|[0-9]+", address.upper())
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(digits) - 1, column - 1


def _local(name: str) -> str:
    """Programs differ in the namespaces that they write."""
    return name.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.attrib.items()}


def of_xlsx(package: ZipFile) -> Survey:
    members = {name.lower().replace("\\", "/"): name for name in package.namelist()}

    def listed(path: str, tag: str) -> list[dict[str, str]]:
        tree = parse(package.open(members[path]))
        return [_attributes(each) for each in tree.iterfind(f".//{{*}}{tag}")]

    targets = {
        each["Id"]: normpath(join("/xl", each["Target"].lower())).lstrip("/")
        for each in listed("xl/_rels/workbook.xml.rels", "Relationship")
    }
    survey = Survey()
    for sheet in listed(XLSX, "sheet"):
        if member := members.get(targets.get(sheet.get("id", ""), "")):
            _survey_xlsx_sheet(survey, sheet["name"], package, member)
    return survey


def _survey_xlsx_sheet(survey: Survey, sheet: str, package: ZipFile, member: str) -> None:
    row = -1
    for _, element in iterparse(package.open(member)):
        if _local(element.tag) != "row":
            continue
        row = int(element.get("r", row + 2)) - 1
        place = row, -1
        for cell in element.iterfind("{*}c"):
            place = _place(cell.attrib["r"]) if "r" in cell.attrib else (row, place[1] + 1)
            if len(cell):
                survey.reach(sheet, place)
                if unread := _unread_in_xlsx(cell):
                    survey.unread[sheet][place] = unread
        element.clear()


def _unread_in_xlsx(cell: Element) -> str:
    value = cell.findtext("{*}v")
    formula = cell.findtext("{*}f")
    if cell.get("t") == "e":
        return value or "#N/A"
    if formula is not None and not value and cell.get("t") not in ("str", "inlineStr"):
        return f"={formula}"
    return ""


def of_ods(package: ZipFile) -> Survey:
    survey = Survey()
    sheet = ""
    row = 0
    for event, element in iterparse(package.open(ODS), ("start", "end")):
        match event, _local(element.tag):
            case "start", "table":
                sheet = _attributes(element).get("name", "")
                row = 0
            case "end", "table-row":
                rows = range(row, row + int(_attributes(element).get("number-rows-repeated", 1)))
                _survey_ods_row(survey, sheet, rows, element)
                row = rows.stop
                element.clear()
    return survey


def _survey_ods_row(survey: Survey, sheet: str, rows: range, cells: Element) -> None:
    columns = range(0)
    for cell in cells:
        given = _attributes(cell)
        columns = range(columns.stop, columns.stop + int(given.get("number-columns-repeated", 1)))
        if any(name.endswith(("value", "value-type", "formula")) for name in given):
            survey.reach(sheet, (rows[-1], columns[-1]))
            if unread := _unread_in_ods(cell, given):
                survey.unread[sheet] |= {(row, at): unread for row in rows for at in columns}


def _unread_in_ods(cell: Element, given: dict[str, str]) -> str:
    if given.get("value-type") == "error":
        return cell.findtext("{*}p") or "#N/A"
    if "formula" in given and "value-type" not in given and not len(cell):
        return given["formula"].removeprefix("of:")
    return ""
