"""Tables: their alignment, and those that are rolled on."""

import re
from collections.abc import Iterator
from hashlib import sha256
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from notes import limits, source
from notes.slots import DiceSlot, LinkSlot, Row, TableSlot
from notes.syntax import marks
from notes.syntax.reading import Reading, reading_of
from notes.syntax.slotting import words_of
from rules.plain_dice import PlainDice

NO_END = 10**9
MAX_CHOICES = 3  # of dice, in one heading

_RANGE = re.compile(
    r"(?P<sign><=?|≤|>=?|≥)?(?P<first>[-−]?[0-9]{1,6})\.?"
    r"(?:(?:[-–—−‑]{1,2}|to|\.\.+)(?P<last>[0-9]{1,6})|(?P<up>\+|or(?:more|higher))"
    r"|(?P<down>-|or(?:less|lower)))?"
)

_HEAD = re.compile(
    r"(?m)^([ \t>]*+)([^\r\n\0]*+)(?=\r?\n[ \t>]*+(\|?(?:[ \t]*+:?-++:?[ \t]*+\|)++[-: \t]*+)\r?$)"
)

Cell = list[Token]


def with_whole_headings(text: str) -> str:
    """Obsidian takes a table whose first row is short of cells, or has none but a |."""
    if "|" not in text:
        return text
    pieces = []
    place = 0
    for found in _HEAD.finditer(source.without_fences(text)):
        cells = _cells(found[2])
        missing = min(len(_cells(found[3])), limits.MAX_COLUMNS + 1) - len(cells)
        if "|" in found[2] and missing > 0:
            pieces += [text[place : found.start(2)], f"|{'|'.join(cells + [' '] * missing)}|"]
            place = found.end(2)
    return "".join([*pieces, text[place:]])


def _cells(row: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", row.strip().removeprefix("|"))
    return cells if cells[-1] else cells[:-1]


def _ranges(words: str, dice: PlainDice) -> Iterator[tuple[int, int]]:
    """On percentile dice 00 is 100, and on a ten-sided die 0 is 10."""

    def number(digits: str) -> int:
        is_highest = not digits.strip("0") and dice.lowest > 0 and dice.highest in (10, 100, 1000)
        return dice.highest if is_highest else int(digits.replace("−", "-"))

    for each in "".join(words.lower().split()).split(",")[:20]:
        if not (found := _RANGE.fullmatch(each)):
            continue
        first = number(found["first"])
        sign = found["sign"] or ""
        if found["up"] or sign in (">", ">=", "≥"):
            yield first + 1 if sign == ">" else first, NO_END
        elif found["down"] or sign:
            yield -NO_END, first - 1 if sign == "<" else first
        else:
            last = number(found["last"]) if found["last"] else first
            yield (0 if first > last else first), last


def _dice_in(heading: Cell) -> list[PlainDice]:
    """If it says nothing else. “1d6 or 1d8” offers both."""
    slots = (each.meta.get("slot") for each in heading)
    rest = words_of([each for each in heading if not isinstance(each.meta.get("slot"), DiceSlot)])
    if re.sub(r"(?i)\b(?:roll|dice|die|result|or)\b|[():,/\s]", "", rest):
        return []
    return [each.dice for each in slots if isinstance(each, DiceSlot)][:MAX_CHOICES]


def _pieces(cells: list[Cell], headings: list[Cell]) -> tuple[str | LinkSlot | DiceSlot, ...]:
    """With several columns, each is named."""
    pieces: list[str | LinkSlot | DiceSlot] = []
    for cell, heading in zip(cells, headings, strict=True):
        if not words_of(cell):
            continue
        if pieces:
            pieces.append(" · ")
        if len(cells) > 1 and words_of(heading):
            pieces.append(f"{words_of(heading)[:80]}: ")
        for token in cell:
            slot = token.meta.get("slot")
            if isinstance(slot, LinkSlot | DiceSlot):
                pieces.append(slot)
            elif token.type == "text":
                pieces.append(marks.without_marks(token.content.replace(marks.BAR, "|")))
            else:
                pieces.append(" " if token.tag == "br" else words_of([token]))
    joined: list[str | LinkSlot | DiceSlot] = []
    for is_words, run in groupby(pieces, key=lambda each: isinstance(each, str)):
        alike = list(run)
        joined += ["".join(map(str, alike))] if is_words else alike
    return tuple(filter(None, joined))


def _rows(dice: PlainDice, headings: list[Cell], body: list[list[Cell]]) -> tuple[Row, ...]:
    """A long table may stand in halves, side by side, each under the same die."""
    starts = [place for place, each in enumerate(headings) if dice in _dice_in(each)]
    return tuple(
        Row(lowest, highest, pieces)
        for start, end in zip(starts, [*starts[1:], len(headings)], strict=True)
        for cells in body
        if (pieces := _pieces(cells[start + 1 : end], headings[start + 1 : end]))
        for lowest, highest in _ranges(words_of(cells[start]), dice)
    )


def _make_random(reading: Reading, headings: list[Cell], body: list[list[Cell]]) -> None:
    tables = {dice: _rows(dice, headings, body) for dice in _dice_in(headings[0])}
    for place, token in enumerate(headings[0]):
        slot = token.meta.get("slot")
        if isinstance(slot, DiceSlot) and (rows := tables.pop(slot.dice, ())):
            stamp = sha256(repr((slot.dice, rows)).encode()).hexdigest()[:12]
            headings[0][place] = reading.token(TableSlot(slot.typed, slot.dice, rows, stamp))


def _read_tables(state: StateCore) -> None:
    """The page's policy forbids the styles by which markdown-it aligns a column."""
    rows: list[list[Cell]] = []
    for place, token in enumerate(state.tokens):
        if token.type == "table_open":
            rows = []
        elif token.type == "tr_open":
            rows.append([])
        elif token.type in ("th_open", "td_open"):
            rows[-1].append(state.tokens[place + 1].children or [])
            if align := str(token.attrs.pop("style", "")).removeprefix("text-align:"):
                token.attrSet("class", f"align-{align}")
        elif token.type == "thead_close" and not any(rows[0]):
            for each in state.tokens[place - 3 * len(rows[0]) - 3 : place + 1]:
                each.hidden = True
        elif token.type == "table_close":
            _make_random(reading_of(state), rows[0], rows[1:])


def plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.push("read_tables", _read_tables)
