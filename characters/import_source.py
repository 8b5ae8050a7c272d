"""What a GM brings to the roster, as CSV text: a file in some encoding, or a workbook's sheet."""

import re
import threading
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import NamedTuple

from campaigns import child_process
from characters import spreadsheets
from characters.spreadsheets import ENCODING_CHOICES, ENCODING_NAMES, Columns
from characters.tabular import records, workbook_reader
from characters.tabular.workbook_reader import Worksheet
from rules.errors import RuleError

SAMPLE_BYTES = 100_000
NOT_ASCII = re.compile(r'[^\0-\x7f][^\0-\x1f,;|"]{0,16}')
NO_WORKBOOKS = (
    "The library that reads workbooks, python-calamine, is not installed on the computer that runs "
    "Countup. Copy the cells and paste them here, or save the sheet as CSV."
)
CRASHED = (
    "That workbook is damaged, or takes more than the limit of "
    f"{workbook_reader.MAX_MEMORY_MEGABYTES} MB to open. Copy your table, and paste it here."
)

_one_at_a_time = threading.Lock()


class EncodingChoice(NamedTuple):
    codec: str
    name: str
    sample: str  # the file's first word that is not ASCII, as it would then read


@dataclass
class SourceFile:
    """It keeps what `text` finds out, so that a refusal too can offer another way to read it."""

    data: bytes
    encoding: str = ""  # the GM's choice, and then the one that was used
    sheet: str = ""  # likewise
    is_decoded: bool = False
    sheets: list[str] = field(default_factory=list)
    dates: str = ""

    def __post_init__(self) -> None:
        spreadsheets.check_size(len(self.data))

    @property
    def is_workbook(self) -> bool:
        return self.data.startswith((workbook_reader.ZIP, workbook_reader.OLE))

    @property
    def hides_errors(self) -> bool:
        """An .xls is not XML, so it has no survey."""
        return self.data.startswith(workbook_reader.OLE)

    def text(self, columns: Columns) -> str:
        if self.is_workbook:
            return self._sheet_text(columns)
        self.encoding = self.encoding or spreadsheets.encoding_of(self.data)
        text = spreadsheets.decoded(self.data, self.encoding)
        self.is_decoded = True
        return text

    def _sheet_text(self, columns: Columns) -> str:
        """Of the chosen sheet, or else of the first that has the most headings."""
        found = _worksheets(self.data)
        if not found:
            raise RuleError("That workbook is empty, or all of its sheets are hidden.", "file")
        chosen = [each for each in found if each.name == self.sheet]
        best = max(chosen or found, key=lambda each: spreadsheets.headings_in(each.text, columns))
        self.sheets = [each.name for each in found]
        self.sheet = best.name
        self.dates = best.dates
        spreadsheets.check_size(len(best.text.encode()), f"The text of the sheet “{best.name}”")
        return best.text

    @property
    def read_as(self) -> EncodingChoice | None:
        return self._choice(self.encoding) if self.encoding and not self.is_workbook else None

    @property
    def other_encodings(self) -> list[EncodingChoice]:
        if self.is_workbook or self.encoding == "ascii":
            return []
        used = ENCODING_NAMES.get(self.encoding)
        return [self._choice(codec) for codec, name in ENCODING_CHOICES.items() if name != used]

    def _choice(self, codec: str) -> EncodingChoice:
        start = self.data[:SAMPLE_BYTES].decode(codec, errors="replace")
        return EncodingChoice(codec, ENCODING_NAMES[codec], _sample(start))


def _sample(text: str) -> str:
    found = NOT_ASCII.search(text.removeprefix("\N{BYTE ORDER MARK}"))
    if found is None:
        return ""
    start_of_word = re.split(r"\W", found.string[: found.start()][-12:])[-1]
    return (start_of_word + found[0]).strip()


def pasted(cells: str) -> str:
    spreadsheets.check_size(len(cells.encode()), "What was pasted")
    return records.from_clipboard(cells)


def reads_workbooks() -> bool:
    """Some platforms have no python-calamine."""
    return find_spec("python_calamine") is not None


def _worksheets(data: bytes) -> list[Worksheet]:
    if not reads_workbooks():
        raise RuleError(NO_WORKBOOKS, "file")
    try:
        with _one_at_a_time:
            return child_process.ask(workbook_reader.__name__, data, list[Worksheet], "file")
    except child_process.Crashed:
        raise RuleError(CRASHED, "file") from None
