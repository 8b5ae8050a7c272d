"""What the GM has just shown, over whatever page a player has open."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.models import Seat
from campaigns.web.context import Panel
from showing import access, contents, paging
from showing.cards import ShownCard, card_for
from showing.models import Receipt
from showing.paging import Measure, Page

GLIMPSE = Measure(width=21, height=9.5, picture=3.5)


@dataclass(frozen=True)
class ShownPopup(Panel):
    template = "showing/_popup.html"

    card: ShownCard
    blocks: Page
    has_more: bool


def unread(seat: Seat, section: str) -> Iterator[ShownPopup]:
    arriving = access.waiting_for(seat).arriving
    receipt = Receipt.objects.filter(pk=arriving).first() if arriving else None
    if receipt and (card := card_for(seat, receipt.subject)):
        first, *more = paging.pages_of(contents.blocks_of(seat, receipt.subject, card), GLIMPSE)
        yield ShownPopup(card, first, has_more=bool(more))
