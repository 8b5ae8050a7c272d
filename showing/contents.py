"""What a shown thing says, and how the shared screen lays that out."""

from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2b

from django.urls import reverse

from campaigns.access import the_table
from campaigns.models import Campaign, Seat
from maps.panels import map_of
from maps.pins import ShownPin
from notes.access import titled
from notes.actions import texts_about
from notes.models import Note, Part
from showing import access, blocks, paging
from showing.blocks import Block, Style
from showing.cards import ShownCard, card_for
from showing.models import Sort, Subject
from showing.paging import BESIDE_A_FACE, CARD, SHEET, Page
from world.cards import HAS_COVER
from world.names import WorldIndex

TITLE_SIZE = 1.6  # in em of the text
TITLE_LINE = 1.85
FACE_HEIGHT = 7.5


class Layout(StrEnum):
    CARD = "aside"  # the scene stays in view
    SHEET = "whole"
    PICTURE = "picture"
    MAP = "map"


@dataclass(frozen=True)
class OnScreen:
    card: ShownCard
    layout: Layout
    blocks: Page = ()
    page: int = 1
    pages: int = 1
    picture: str = ""
    full_picture: str = ""  # of a map, for when the GM zooms in
    pins: tuple[ShownPin, ...] = ()

    @property
    def version(self) -> str:
        """A frame leaves a map to its script, and so must replace it to change it."""
        return blake2b(repr(self).encode(), digest_size=6).hexdigest()


def _large(seat: Seat, picture: int | None, size: str = "picture") -> str:
    return reverse(size, args=[seat.campaign_id, picture])


def _note(seat: Seat, subject: Subject) -> Note:
    notes = titled(seat).defer("folded", "folded_secrets").annotate(has_cover=HAS_COVER)
    return notes.get(pk=subject.note_id or 0)


def blocks_of(seat: Seat, subject: Subject, card: ShownCard) -> tuple[Block, ...]:
    """For a player's seat or the table's, and a card that was made for it."""
    if subject.character_id:
        texts = texts_about(seat.campaign_id, "character", subject.character_id, [Part.PUBLIC])
        return blocks.of_note(WorldIndex(seat), texts[Part.PUBLIC])
    if subject.sort is Sort.PICTURE:
        return (Block(Style.PICTURE, picture=_large(seat, subject.picture_id)),)
    if subject.sort is Sort.FACE:
        return ()
    note = _note(seat, subject)
    if subject.sort is Sort.MAP:
        return (Block(Style.PICTURE, picture=card.picture),)
    text = blocks.of_note(WorldIndex(seat), note)
    if vars(note)["has_cover"] and card.look.icon:
        return (Block(Style.PICTURE, picture=_large(seat, note.cover_id)), *text)
    return text


def _of_map(seat: Seat, subject: Subject, card: ShownCard) -> OnScreen | None:
    chart = map_of(seat, _note(seat, subject))
    if chart is None:
        return None
    return OnScreen(
        card,
        Layout.MAP,
        picture=_large(seat, chart.picture),
        full_picture=_large(seat, chart.picture, "full_picture"),
        pins=tuple(chart.pins),
    )


def _less(measure: paging.Measure, card: ShownCard, besides: float = 0) -> paging.Measure:
    """The room that is left under its title."""
    title = paging.lines_in(card.title, measure.width / TITLE_SIZE) * TITLE_LINE
    return measure._replace(height=measure.height - title - besides)


def _fits_a_card(text: tuple[Block, ...], card: ShownCard) -> bool:
    """A large picture is there to be looked at, and a small one is an ornament."""
    room = _less(CARD, card, 0 if card.look.icon else FACE_HEIGHT)
    if room.height < 0 or any("/large/" in each.picture for each in text):
        return False
    is_short = len(text) < 20 and sum(len(each.text) for each in text) < 500
    return is_short and room.height >= paging.height_of(text, room)


def laid_out(campaign: Campaign, subject: Subject, page: int) -> OnScreen | None:
    seat = the_table(campaign)
    card = card_for(seat, subject)
    if card is None:
        return None
    if subject.sort is Sort.MAP:
        return _of_map(seat, subject, card)
    text = blocks_of(seat, subject, card)
    if card.look.icon and [each.style for each in text] == [Style.PICTURE]:
        return OnScreen(card, Layout.PICTURE, picture=text[0].picture)
    if _fits_a_card(text, card):
        return OnScreen(card, Layout.CARD, text)
    pages = paging.pages_of(text, _less(SHEET if card.look.icon else BESIDE_A_FACE, card))
    page = max(1, min(page, len(pages)))  # the text may have shrunk since
    return OnScreen(card, Layout.SHEET, pages[page - 1], page, len(pages))


def on_screen(campaign: Campaign) -> OnScreen | None:
    """For display only: all streams share it."""
    slide = access.current_slide(campaign)
    if slide is None:
        return None
    return campaign.once("on screen", laid_out, campaign, slide.subject, slide.page)
