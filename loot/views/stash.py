"""The party stash, and the page of a thing that someone holds."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest
from django.urls import reverse

from campaigns.access import PEOPLE, get
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Context
from campaigns.web.responses import number_in
from characters.access import plays
from characters.models import Character
from loot import display, lots
from loot.display import Line, Texts
from loot.models import Holding
from loot.panels import STYLES
from loot.takers import Taker, takers
from notes.links import LinkIndex


@dataclass(frozen=True)
class StashPage(Context):
    lines: list[Line]
    own: list[Character]  # the living PCs for whom the viewer can act
    chosen: Character | None  # whose things are offered for putting in
    carried: list[Line]
    takers: list[Taker]  # for the GM, who can split the money


@dataclass(frozen=True)
class ThingPage(Context):
    line: Line
    texts: Texts
    picture: str
    holder: Character | None
    back: str
    edit_url: str


@live(PEOPLE)
def stash(request: HttpRequest, seat: Seat) -> Page:
    campaign = seat.campaign
    own = [pc for pc in Character.party(campaign) if plays(seat, pc)]
    wanted = number_in(request, "as")
    chosen = min(own, key=lambda pc: pc.pk != wanted, default=None)
    carried = lots.on_sheet(campaign, chosen) if chosen else []
    context = StashPage(
        lines=[display.of_lot(campaign, lot) for lot in lots.in_stash(campaign)],
        own=own,
        chosen=chosen,
        carried=[display.of_lot(campaign, lot) for lot in carried],
        takers=takers(campaign, None) if seat.is_gm else [],
    )
    return Page("Party stash", "characters", "loot/stash.html", context, styles=STYLES)


@live(PEOPLE)
def held_thing(request: HttpRequest, seat: Seat, holding_id: int) -> Page:
    """It opens for as long as the stash, or a PC of the viewer's, holds the thing."""
    row = get(seat, Holding, holding_id)
    pc = row.character
    if row.loot is None or (pc and (pc.deleted_at or not plays(seat, pc))):
        raise Http404
    lot = next((each for each in lots.held_by(seat.campaign, pc) if row in each.rows), None)
    if lot is None:
        raise Http404
    context = ThingPage(
        line=display.of_lot(seat.campaign, lot),
        texts=display.texts(LinkIndex(seat), row.loot),
        picture=display.picture_url(row.loot, "picture"),
        holder=pc,
        back=pc.get_absolute_url() if pc else reverse("stash", args=[seat.campaign_id]),
        edit_url=row.loot.get_absolute_url() if seat.is_gm else "",
    )
    return Page(context.line.name, "characters", "loot/thing.html", context, styles=STYLES)
