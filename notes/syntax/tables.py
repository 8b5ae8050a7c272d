"""Tables: their alignment, and those that are rolled on."""

import re
from collections.abc import Iterator
from hashlib import sha256
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from notes.slots import DiceSlot, LinkSlot, Row, TableSlot
from notes.syntax import marks
from notes.syntax.reading import Reading, reading_of
from notes.syntax.slotting import words_of
from rules import plain_dice
from rules.plain_dice import PlainDice

NO_END = 10**9

_RANGE = re.compile(
    r"(?P<sign><=?|≤|>=?|≥)?(?P<first>[-−]?[0-9]{1,6})\.?"
    r"(?:(?:[-–—−‑]{1,2}|to|\.\.+)(?P<last>[0-9]{1,6})|(?P<up>\+|or(?:more|higher))"
    r"|(?P<down>-|or(?:less|lower)))?"
)

Cell = list[Token]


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


def _die_of(heading: Cell) -> PlainDice | None:
    words = re.sub(r"(?i)\b(?:roll|dice|die|result)\b|[():]", "", words_of(heading))
    has_slot = any(isinstance(each.meta.get("slot"), DiceSlot) for each in heading)
    return plain_dice.read(words) if has_slot else None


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


def _make_random(reading: Reading, headings: list[Cell], body: list[list[Cell]]) -> None:
    """A long table may stand in halves, side by side, each under the same die."""
    dice = _die_of(headings[0])
    if dice is None:
        return
    starts = [place for place, each in enumerate(headings) if _die_of(each) == dice]
    rows = tuple(
        Row(lowest, highest, pieces)
        for start, end in zip(starts, [*starts[1:], len(headings)], strict=True)
        for cells in body
        if (pieces := _pieces(cells[start + 1 : end], headings[start + 1 : end]))
        for lowest, highest in _ranges(words_of(cells[start]), dice)
    )
    if not rows:
        return
    stamp = sha256(repr((dice, rows)).encode()).hexdigest()[:12]
    for place, token in enumerate(headings[0]):
        if isinstance(slot := token.meta.get("slot"), DiceSlot):
            headings[0][place] = reading.token(TableSlot(slot.typed, dice, rows, stamp))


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
        elif token.type == "table_close":
            _make_random(reading_of(state), rows[0], rows[1:])


def plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.push("read_tables", _read_tables)
