"""The page that lists a campaign's characters."""

from dataclasses import dataclass
from typing import NamedTuple

from django.core.paginator import Page as PageOf
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, QueryDict

from campaigns import games
from campaigns.access import PEOPLE
from campaigns.history.viewpoint import Viewpoint
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.search_text import SearchQuery, name_order
from campaigns.web.context import Context
from characters.access import known_to, plays
from characters.game import sheets_of
from characters.models import Character
from characters.summary import CharacterSummary
from notes import search
from notes.links import LinkIndex
from notes.models import Note

PAGE_LENGTH = 60


class RosterFilter(NamedTuple):
    label: str
    condition: Q


SORTS = {
    "": RosterFilter("Everyone", Q()),
    "pcs": RosterFilter("PCs", Q(is_gmc=False)),
    "gmcs": RosterFilter("GMCs", Q(is_gmc=True)),
    "met": RosterFilter("GMCs they have met", Q(is_gmc=True, met=True)),
    "unmet": RosterFilter("GMCs they have not met", Q(is_gmc=True, met=False)),
    # A fate is stored as one of these values. This only narrows down the sheets to be read.
    "gone": RosterFilter(
        "Dead or retired", Q(sheet__icontains='"dead"') | Q(sheet__icontains='"retired"')
    ),
}


@dataclass(frozen=True)
class RosterRow:
    card: CharacterSummary
    summary: str
    player: str
    lent: bool
    opens: bool  # whether the viewer may open the sheet
    role: str = ""
    wants: str = ""  # for the GM
    side: str = ""  # of the emblem, which the people app knows


@dataclass(frozen=True)
class RosterPage(Context):
    viewer: Seat
    rows: list[RosterRow]
    has_pc: bool  # a player who has none is shown the party first, to take one
    pages: "PageOf[int]"
    query: QueryDict  # which the links to other pages keep
    searched_for: str
    sort: str
    sorts: list[tuple[str, str]]


@live(PEOPLE)
def roster(request: HttpRequest, seat: Seat) -> Page:
    query = SearchQuery(request.GET.get("q", ""))
    sort = request.GET.get("sort", "")
    page = Paginator(_listed(seat, query, sort), PAGE_LENGTH).get_page(request.GET.get("page"))
    characters = Character.objects.select_related("seat", "lent_to").in_bulk(list(page))
    viewpoint = Viewpoint(seat.campaign, seat.is_gm)
    sheets = sheets_of(seat.campaign)
    context = RosterPage(
        viewer=seat,
        rows=[
            RosterRow(
                card=sheets.card(each, viewpoint),
                summary=sheets.summary(each.sheet),
                player=each.player.name if each.player else "",
                lent=bool(each.borrower),
                opens=plays(seat, each),
                role=each.role,
                wants=each.wants if seat.is_gm else "",
            )
            for each in (characters[pk] for pk in page)
        ],
        has_pc=not seat.is_gm and any(each.is_held_by(seat) for each in characters.values()),
        pages=page,
        query=request.GET,
        searched_for=query.text,
        sort=sort,
        sorts=[(key, each.label) for key, each in SORTS.items()],
    )
    template = games.of(seat.campaign).template("characters/roster.html")
    return Page("People", "characters", template, context, styles=["css/people.css"])


def _listed(seat: Seat, query: SearchQuery, sort: str) -> list[int]:
    """Their ids: the PCs and then the GMCs, each by name."""
    wanted = SORTS.get(sort, SORTS[""]).condition if seat.is_gm else Q(is_gmc=False)
    found = known_to(seat).filter(wanted, is_extra=False)
    if seat.is_gm and (query or sort == "gone"):
        matching = _matching(seat, list(found), query)
        rows = [
            (each.pk, each.is_gmc, each.name)
            for each in matching
            if sort != "gone" or each.sheet.fate
        ]
    else:
        rows = list(found.values_list("pk", "is_gmc", "name"))
    return [pk for pk, *_ in sorted(rows, key=lambda row: (row[1], name_order(row[2])))]


def _matching(seat: Seat, characters: list[Character], query: SearchQuery) -> list[Character]:
    """By name, role, want, gear or Flaw, or by what the GM has written of them."""
    if not query:
        return characters
    about = Note.objects.filter(campaign=seat.campaign, kind="character")
    noted = search.matching(LinkIndex(seat), about, query)
    pks = set(noted.values_list("subject", flat=True))
    kit = sheets_of(seat.campaign).kit
    return [
        each
        for each in characters
        if each.pk in pks or query.matches(each.name, each.role, each.wants, kit(each.sheet))
    ]
