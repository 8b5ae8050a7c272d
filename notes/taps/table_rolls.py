"""Rolling on a random table, and on those that its row leads to, as one seat reads them."""

from dataclasses import dataclass
from random import Random

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from campaigns.errors import Stale
from notes import markup, passages, plain_text, references
from notes.links import LinkIndex
from notes.lookup import nearest_reading
from notes.models import Audience, Note
from notes.showing import Showing, Taps
from notes.slots import DiceSlot, LinkSlot, Row, TableSlot
from notes.syntax.anchors import anchor
from rules.plain_dice import PlainRoll

MAX_DEPTH = 5  # tables, one inside another
MAX_TABLES = 20  # in one roll
MAX_LINKS = 40  # that are looked into for a table


@dataclass(frozen=True)
class Result:
    """What came up on one table."""

    title: str
    roll: PlainRoll
    html: SafeString
    words: str  # with each link as it was typed, since a new name may be a secret
    is_inner: bool


class TableRoll:
    def __init__(self, index: LinkIndex, dice: Random, note: Note, stamp: str) -> None:
        self.index = index
        self.dice = dice
        self.results: list[Result] = []
        self.is_public = True  # every player can read all that came up
        self.is_cut_short = False
        self._links = 0
        tables = (each for each in index.parsed(note).slots if isinstance(each, TableSlot))
        table = next((each for each in tables if each.stamp == stamp), None)
        home = index.home_of(note)
        if table is None or home is None:
            raise Stale("That table has changed since you saw it, so nothing was rolled.")
        self._roll(note, table, home.name, depth=1)

    def _roll(self, note: Note, table: TableSlot, title: str, depth: int) -> None:
        roll = table.dice.roll(self.dice)
        row = table.row_for(roll.total)
        self.is_public = self.is_public and _is_public(note, table, row)
        pieces = row.pieces if row else (f"The table has no row for {roll.total}.",)
        showing = Showing.of(self.index, note, self.index.parsed(note), Taps.NOTHING)
        html, words = zip(*(self._shown(each, showing) for each in pieces), strict=True)
        self.results.append(
            Result(title, roll, SafeString("".join(html)), "".join(words).strip(), depth > 1)
        )
        for link in (each for each in pieces if isinstance(each, LinkSlot)):
            self._follow(note, link, depth)

    def _shown(self, piece: str | LinkSlot | DiceSlot, showing: Showing) -> tuple[str, str]:
        if isinstance(piece, LinkSlot):
            return showing.link(piece), _typed_words(piece)
        if isinstance(piece, DiceSlot):
            total = piece.dice.roll(self.dice).total
            html = format_html("<b>{}</b> <small>({})</small>", total, piece.typed)
            return html, f"{total} ({piece.typed})"
        return escape(piece), piece

    def _follow(self, note: Note, link: LinkSlot, depth: int) -> None:
        self._links += 1
        if self._links > MAX_LINKS:
            self.is_cut_short = True
        elif found := self._table_at(note, link):
            if depth >= MAX_DEPTH or len(self.results) >= MAX_TABLES:
                self.is_cut_short = True
            else:
                self._roll(*found, _typed_words(link), depth + 1)

    def _table_at(self, note: Note, link: LinkSlot) -> tuple[Note, TableSlot] | None:
        """The first in the note, the section or the block that a link leads to."""
        target = self.index.follower(note)(link.target)
        if target and target.kind == "note" and (found := self.index.notes([target.id])):
            note, typed = found[target.id], nearest_reading(link.target, target.name)[1].part
        elif target is None and references.is_own_part(link.target):
            typed = link.target
        else:
            return None
        text = self.index.parsed(note)
        part = text.parts.get(anchor(typed)) if typed else None
        inside = [] if typed and not part else text.slots_in(part)
        table = next((each for each in inside if isinstance(each, TableSlot)), None)
        if table and target and self.index.is_alias(link.target, target):
            self.is_public = False
        return (note, table) if table else None


def _typed_words(link: LinkSlot) -> str:
    is_file = references.is_picture(link.target)
    return link.label or ("a picture" if is_file else plain_text.label_of(link.target))


def _is_public(note: Note, table: TableSlot, row: Row | None) -> bool:
    if note.audience != Audience.EVERYONE:
        return False
    if not note.is_gms:
        return True
    slots = markup.parsed(passages.public(note.text), mark_secrets=False).slots
    alike = [each for each in slots if isinstance(each, TableSlot) and each.dice == table.dice]
    return any(row in each.rows if row else each == table for each in alike)
