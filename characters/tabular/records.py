"""Text split into rows and cells, and the signs that a quote has swallowed some of them."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

QUOTED = r'"(?:[^"]++|"")*+"'
NUMBER = re.compile(r"[+-]?[0-9]{1,15}(?:[.,][0-9]{0,15})?(?:[eE][+-]?[0-9]{1,2})?")


@dataclass(frozen=True)
class Record:
    number: int  # as a spreadsheet counts
    cells: list[str]
    lines: list[str]  # as they are in the file
    delimiter: str

    def has_open_quote(self) -> bool:
        """It never closes, or it runs over lines and stops at the quote that opens another cell."""
        text = "".join(self.lines)
        if '"' not in text:
            return False
        cell = rf'(?:^|[{self.delimiter}]) *+(?=")({QUOTED})?([^{self.delimiter}\n]*)'
        return any(
            not quoted or ("\n" in quoted and rest.strip())
            for quoted, rest in (found.groups() for found in re.finditer(cell, text))
        )

    def holds_other_rows(self, numeric: Collection[int]) -> bool:
        """A stray quote at the end of a later cell makes good CSV of it, but for the figures.

        Where every cell is quoted, as in an export, a program wrote them and none is stray. A
        note's “2, 4, 6, 8” is no row, unless the rows too have spaces before their figures.
        """
        if len(self.lines) == 1 or not numeric or self._is_all_quoted():
            return False
        rows = (line for line in self.lines if self._has_numbers(line, numeric))
        first = next(rows, "")
        return any(self._is_spaced(first) or not self._is_spaced(line) for line in rows)

    def _is_spaced(self, line: str) -> bool:
        return not re.search(rf"[{self.delimiter}][0-9]", line)

    def _is_all_quoted(self) -> bool:
        cells = rf"{QUOTED}(?:[{self.delimiter}]{QUOTED})*+\n?"
        return bool(re.fullmatch(cells, "".join(self.lines)))

    def _has_numbers(self, line: str, places: Collection[int]) -> bool:
        """The quote may be before the figures or after them, so both readings are tried."""
        if line.count(self.delimiter) < max(places):
            return False
        readings = (next(split(line, self.delimiter)).cells, line.split(self.delimiter))
        return any(
            len(cells) > max(places) and all(is_number(cells[place]) for place in places)
            for cells in readings
        )


def split(text: str, delimiter: str) -> Iterator[Record]:
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.StringIO(text, newline=None):
            taken.append(line)
            yield line

    rows = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    for number, cells in enumerate(rows, 1):
        yield Record(number, cells, taken.copy(), delimiter)
        taken.clear()


def is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell.strip()))


def number_in(cell: str) -> float | None:
    """With a point or a comma before its fraction, and perhaps an exponent."""
    return float(cell.replace(",", ".")) if is_number(cell) else None


def from_clipboard(text: str) -> str:
    """A spreadsheet quotes a copied cell only if it holds a line break, a tab or a quote of its
    own. Any other quote at the start of a cell was typed there, and is kept.
    """
    if "\t" not in text or text.startswith('"'):  # the text of a file
        return text

    def requoted(cell: re.Match[str]) -> str:
        if cell[1] and re.search(r'[\t\r\n"]', cell[1][1:-1]):
            return cell[0]
        return '"{}"'.format(cell[0].replace('"', '""'))

    return re.sub(rf'(?<=[\t\r\n])(?:({QUOTED})(?![^\t\r\n])|"[^\t\r\n]*)', requoted, text)
