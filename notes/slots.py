"""A parsed text: HTML that is the same for every viewer, with slots for what is not."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from notes.syntax.marks import SLOTS
from rules.plain_dice import PlainDice


@dataclass(frozen=True, slots=True)
class LinkSlot:
    target: str
    label: str = ""


@dataclass(frozen=True, slots=True)
class EmbedSlot:
    """A picture, or all or part of a note."""

    target: str
    label: str = ""
    width: int = 0
    height: int = 0
    is_in_link: bool = False


@dataclass(frozen=True, slots=True)
class TagSlot:
    tag: str


@dataclass(frozen=True, slots=True)
class IconSlot:
    name: str


@dataclass(frozen=True, slots=True)
class DiceSlot:
    typed: str
    dice: PlainDice


@dataclass(frozen=True, slots=True)
class TaskSlot:
    number: int
    is_done: bool
    words: str


@dataclass(frozen=True, slots=True)
class RevealSlot:
    number: int
    is_box: bool


@dataclass(frozen=True, slots=True)
class Row:
    lowest: int
    highest: int
    pieces: tuple[str | LinkSlot | DiceSlot, ...]


@dataclass(frozen=True, slots=True)
class TableSlot:
    """A random table, in the place of the die that heads it."""

    typed: str
    dice: PlainDice
    rows: tuple[Row, ...]
    stamp: str  # names it by what it holds

    def row_for(self, total: int) -> Row | None:
        return next((row for row in self.rows if row.lowest <= total <= row.highest), None)


Slot = LinkSlot | EmbedSlot | TagSlot | IconSlot | DiceSlot | TaskSlot | RevealSlot | TableSlot


class Extent(NamedTuple):
    """Where a section or a block stands in the HTML."""

    start: int
    end: int
    is_secret: bool  # it is inside a secret box


class Parsed(NamedTuple):
    html: str
    links: int = 0  # how many of its slots name something
    fault: str = ""  # the limit that it is past, for which it is laid out as plain text
    steps: int = 0  # that it took
    slots: tuple[Slot, ...] = ()
    secret_slots: frozenset[int] = frozenset()
    parts: Mapping[str, Extent] = {}  # by their anchors
    stamp: str = ""  # of its source, if it has tasks or secrets
    has_own_html: bool = False

    def slots_in(self, part: Extent | None = None) -> list[Slot]:
        start, end = (part.start, part.end) if part else (0, len(self.html))
        return [self.slots[int(each)] for each in SLOTS.findall(self.html, start, end)]
