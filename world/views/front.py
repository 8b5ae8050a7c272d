"""The World's front page, which is also the list of its pages."""

from collections import Counter
from dataclasses import dataclass

from django.core.paginator import Page as PageOf
from django.core.paginator import Paginator
from django.http import HttpRequest, QueryDict

from campaigns import backdrops
from campaigns.access import PEOPLE
from campaigns.clock import clock_of
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Context
from notes.icons import FOLDER
from notes.models import PageKind, ThreadStatus
from world import kinds, listing
from world.cards import Card, backdrops_of, cards_for
from world.frame import Frame, frame_for, world_page
from world.listing import Filter
from world.names import WorldIndex
from world.outline import Node, Outline

TOP_PLACES = 6
OPEN_THREADS = 6


@dataclass(frozen=True)
class Overview:
    counts: list[tuple[PageKind, str, int]]  # of each kind that there is, with its plural
    places: list[Node]
    threads: list[Node]
    unsorted: int  # the GM's pages, if none has a kind yet


@dataclass(frozen=True)
class FrontPage(Context):
    frame: Frame
    picture: str
    today: str
    total: int
    overview: Overview
    places: list[tuple[Card, str]]  # each with its backdrop
    threads: list[Card]
    wanted: Filter
    heading: str
    tags: list[str]
    cards: list[Card]
    pages: "PageOf[Node]"
    query: QueryDict


def _overview(outline: Outline) -> Overview:
    nodes = outline.newest_first()
    counts = Counter(node.kind for node in nodes)
    gms = Counter(node.kind for node in nodes if node.is_gms)
    places = [node for node in nodes if node.kind == PageKind.PLACE]
    places.sort(key=lambda it: (len(outline.above(it.id)), -outline.count_inside(it.id), it.id))
    threads = [it for it in nodes if it.kind == PageKind.THREAD and it.status == ThreadStatus.OPEN]
    threads = [it for it in threads if it.own_icon != FOLDER]  # which only holds others
    return Overview(
        counts=[(kind, name, counts[kind]) for kind, name in kinds.PLURALS.items() if counts[kind]],
        places=places[:TOP_PLACES],
        threads=threads[:OPEN_THREADS],
        unsorted=gms[PageKind.NOTE] if len(gms) == 1 else 0,
    )


def _heading(wanted: Filter) -> str:
    if wanted.inside:
        return f"Inside {wanted.inside.title}"
    if wanted.kind:
        return kinds.PLURALS[wanted.kind]
    return "Pages that match" if wanted else "Recently changed"


@live(PEOPLE)
def notes(request: HttpRequest, seat: Seat) -> Page:
    index = WorldIndex(seat)
    outline = index.outline
    wanted = Filter.of(request, outline)
    found = listing.listed(index, outline, wanted)
    pages = Paginator(found, listing.PAGE_LENGTH).get_page(request.GET.get("page"))
    overview = outline.keep("overview", lambda: _overview(outline))
    featured = [] if wanted or pages.number > 1 else [*overview.places, *overview.threads]
    cards = cards_for(index, outline, [*featured, *pages])
    places = [card for card in cards[: len(featured)] if not card.progress]
    pictures = backdrops_of(seat, outline, [card.node.id for card in places])
    clock = clock_of(seat.campaign)
    context = FrontPage(
        frame=frame_for(request, seat, outline),
        picture=backdrops.url(seat.campaign),
        today=clock.calendar.date_in_words(clock.now),
        total=len(outline.nodes),
        overview=overview,
        places=list(zip(places, pictures, strict=True)),
        threads=[card for card in cards[: len(featured)] if card.progress],
        wanted=wanted,
        heading=_heading(wanted),
        tags=listing.offered_tags(index, outline, wanted.tag),
        cards=cards[len(featured) :],
        pages=pages,
        query=request.GET,
    )
    return world_page("World", "world/front.html", context)
