"""What a search finds of loot: for the GM all of it, and for a player what they can open."""

from collections.abc import Iterator

from django.db.models import Prefetch, prefetch_related_objects

from campaigns.models import Seat
from campaigns.search_text import SearchQuery
from loot import display, ties
from loot.access import in_use, lots_of, note_of
from loot.display import Line
from loot.game import has_loot
from loot.models import Loot
from notes import markup
from notes.links import LinkIndex
from notes.models import Note
from notes.search import Hit, excerpt


def found_loot(seat: Seat, query: SearchQuery) -> Iterator[Hit]:
    if not has_loot(seat.campaign):
        return
    index = LinkIndex(seat)
    for line, texts in _prepared(seat) if seat.is_gm else _held(seat):
        shown = "\n".join(markup.plain(index.as_shown(each)) for each in texts)
        if query.matches(line.name, shown):
            yield Hit(line.name, "Loot", line.url, excerpt(shown, query))


def _own_text(seat: Seat, loot: Loot) -> Note:
    return ties.as_note(seat.campaign, loot.text, loot.ties)


def _prepared(seat: Seat) -> Iterator[tuple[Line, list[Note]]]:
    """The GM finds an item's page as any other note."""
    rows = in_use(seat.campaign).select_related("note").defer("note__text").order_by("-pk")
    for loot in rows:
        yield display.of_loot(seat.campaign, loot), [_own_text(seat, loot)]


def _held(seat: Seat) -> Iterator[tuple[Line, list[Note]]]:
    held = [(lot, lot.loot) for lot in lots_of(seat) if lot.loot and lot.loot.is_described]
    notes = [note for _, loot in held if (note := note_of(loot))]
    prefetch_related_objects(notes, Prefetch("links", to_attr="fetched_links"))
    for lot, loot in held:
        texts = [each for each in (_own_text(seat, loot), note_of(loot)) if each]
        yield display.of_lot(seat.campaign, lot), texts
