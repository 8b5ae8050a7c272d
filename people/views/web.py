"""The web of relations, with a panel for one person."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest

from campaigns import games
from campaigns.access import PEOPLE
from campaigns.live.pages import Page, live
from campaigns.models import Role, Seat
from campaigns.search_text import SearchQuery
from campaigns.web.context import Context
from characters.access import held_by
from people import finding, tonight
from people.bonds import Bonds, BondsOf, feelings_in
from people.ends import End
from people.faces import Face, cast, faces_at
from people.game import GameFeelings
from people.network import Network
from people.web.drawing import Drawing, draw
from people.web.graph import Graph, Line, graph

IN_THE_PANEL = 12


class ListedLine(NamedTuple):
    source: Face
    line: Line
    target: Face


class ListedGroup(NamedTuple):
    title: str
    faces: list[Face]


@dataclass(frozen=True)
class WebPage(Context):
    game: GameFeelings | None
    graph: Graph
    drawing: Drawing | None
    groups: list[ListedGroup]
    lines: list[ListedLine]
    lines_left_out: int
    around: Face | None
    base: str  # the query string to which a choice of person is added
    bonds: Bonds | None  # of the chosen person
    searched_for: str
    found: list[Face]
    here: str
    wants: str  # this and the rest are for the GM
    tonight: list[str]
    players: list[Seat]


def _end_in(request: HttpRequest, name: str, network: Network) -> End | None:
    """Someone secret is passed over, just as someone who does not exist."""
    end = End.read(request.GET.get(name, ""))
    return end if end and end in network else None


def _first_choice(network: Network, web: Graph, around: End | None) -> End | None:
    own = [] if network.seat.is_gm else [End.of(pc) for pc in held_by(network.seat)]
    drawn = web.ends
    at_lines = [line.source for line in web.lines if network[line.source].is_pc]
    return around or next((end for end in (*own, *at_lines, *drawn) if end in drawn), None)


@live(PEOPLE)
def web(request: HttpRequest, seat: Seat) -> Page:
    network = Network(seat)
    feelings = feelings_in(network)
    around = _end_in(request, "around", network)
    shown = graph(network, feelings, around)
    chosen = _end_in(request, "person", network) or _first_choice(network, shown, around)
    character_id = chosen.character_id if chosen else None
    character = cast(seat).filter(pk=character_id or 0).first()
    bonds = BondsOf(network, feelings, chosen, character, IN_THE_PANEL) if chosen else None
    query = SearchQuery(request.GET.get("q", ""))
    found = finding.find(network, query).ends if query else []
    wanted = [*shown.ends, *found, *filter(None, [around]), *(bonds.ends() if bonds else ())]
    faces = faces_at(seat, wanted)
    game = games.of(seat.campaign).feelings
    players = Seat.objects.filter(campaign=seat.campaign_id, role=Role.PLAYER)
    drawing = draw(network, shown, faces) if shown.groups else None
    context = WebPage(
        game=game,
        graph=shown,
        drawing=drawing,
        groups=[
            ListedGroup(group.title, [faces[end] for end in group.members])
            for group in shown.groups
        ],
        lines=[ListedLine(faces[line.source], line, faces[line.target]) for line in shown.lines],
        lines_left_out=shown.lines_left_out + (drawing.crowded_out if drawing else 0),
        around=faces[around] if around else None,
        base=f"?around={around}&" if around else "?",
        bonds=bonds.with_faces(faces) if bonds else None,
        searched_for=query.text,
        found=[faces[end] for end in found],
        here=request.get_full_path(),
        wants=character.wants if character and seat.is_gm else "",
        tonight=tonight.prompts(network, feelings, chosen) if chosen and seat.is_gm else [],
        players=list(players) if seat.is_gm else [],
    )
    return Page(
        game.title if game else "Relations",
        "characters",
        "people/web.html",
        context,
        scripts=["js/web.js"],
        styles=["css/people.css", "css/web.css"],
    )
