"""Who is at a place or in a faction, and any note's relations, for the World page."""

from dataclasses import dataclass
from typing import NamedTuple

from campaigns import games
from campaigns.web.context import Panel
from notes.access import may_edit
from notes.links import LinkIndex
from notes.models import Note, PageKind
from people import relation_lines
from people.ends import End
from people.faces import Face, faces_at
from people.game import MemoryOffer
from people.network import Neighbourhood, Network, Tie
from people.relation_lines import LISTED, RelationLine

HEADINGS: dict[str, str] = {PageKind.PLACE: "People here", PageKind.FACTION: "Members"}
USUAL_LABELS: dict[str, str] = {PageKind.PLACE: "lives in", PageKind.FACTION: "member of"}
MEMORABLE = (PageKind.HANDOUT, PageKind.PERSON)
FACES = 24


class Local(NamedTuple):
    face: Face
    how: str  # such as "leads", or the inn within the town
    secret: bool


@dataclass(frozen=True)
class PeoplePanel(Panel):
    template = "people/_panel.html"
    styles = ("css/people.css",)

    end: End
    face: Face | None  # of a page on a person
    may_pick_emblem: bool
    heading: str  # over the faces, if it is a kind of note that has any
    locals: list[Local]
    more_locals: int
    relations: list[RelationLine]  # for a player, less those that the faces stand for
    more_relations: int
    offers: list[MemoryOffer]
    may_edit: bool
    usual_label: str
    url: str  # of its page, to come back to


def _locals(network: Network, end: End) -> dict[End, Tie]:
    """By name. Someone who is there both openly and in secret is there openly."""
    found = sorted(
        network.belonging(network.with_those_inside(end)),
        key=lambda each: (network.in_order(each[0]), each[1].secret),
    )
    people: dict[End, Tie] = {}
    for person, tie in found:
        people.setdefault(person, tie)
    return people


def on_note(index: LinkIndex, note: Note) -> Panel | None:
    seat = index.seat
    network = Neighbourhood(seat, note)
    end = End.of(note)
    if end not in network:
        return None
    heading = HEADINGS.get(note.page_kind, "")
    people = _locals(network, end) if heading else {}
    shown = list(people)[:FACES]
    as_faces = set() if seat.is_gm else set(people.values())
    ties = [tie for tie in network.ties_of(end) if tie not in as_faces]
    listed = relation_lines.in_order(network, ties, end)[:LISTED]
    has_faces = network.is_person(end) or shown or listed
    faces = faces_at(seat, [end, *shown, *relation_lines.ends_of(listed)]) if has_faces else {}
    game = games.of(seat.campaign).feelings
    offers = game.memory_offers(seat, end) if game and network[end].kind in MEMORABLE else []
    face = faces.get(end) if network.is_person(end) else None
    if not (seat.is_gm or face or people or ties or offers):
        return None

    def local(person: End) -> Local:
        tie = people[person]
        where = tie.other(person)
        how = tie.label if where == end else f"{tie.label} {network[where].name}"
        return Local(faces[person], how, tie.secret)

    return PeoplePanel(
        end=end,
        face=face,
        may_pick_emblem=may_edit(seat, note),
        heading=heading,
        locals=[local(person) for person in shown if person in faces],
        more_locals=len(people) - len(shown),
        relations=relation_lines.lines(network, listed, end, faces),
        more_relations=len(ties) - len(listed),
        offers=offers,
        may_edit=seat.is_gm,
        usual_label=USUAL_LABELS.get(note.page_kind, ""),
        url=note.get_absolute_url(),
    )
