"""Picking a handout or a face for a memory slot."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import Http404, HttpRequest

from campaigns.access import PEOPLE
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.search_text import SearchQuery, name_order
from campaigns.web.context import Context
from campaigns.web.responses import action, number_in
from characters.access import played_by
from characters.sixten import actions, memories
from notes.models import PageKind
from rules.sixten import slots
from rules.sixten.sheet import Pc, Slot
from rules.sixten.skills import Skill

SHOWN = 30  # of each sort


class Keepsake(NamedTuple):
    name: str
    url: str
    is_held: bool


class Shelf(NamedTuple):
    title: str
    shown: list[Keepsake]
    more: int


@dataclass(frozen=True)
class MemoriesPage(Context):
    id: int
    name: str
    open: int
    why_not: str
    searched_for: str
    shelves: list[Shelf]


@live(PEOPLE)
def pick(request: HttpRequest, seat: Seat, character_id: int) -> Page:
    pc = played_by(seat, character_id)
    sheet = pc.sixten
    if not isinstance(sheet, Pc):
        raise Http404
    query = SearchQuery(request.GET.get("q", ""))

    def shelf(title: str, rows: list[tuple[str, int | None, int | None]]) -> Shelf:
        found = [row for row in rows if not query or query.matches_name(row[0])]
        found.sort(key=lambda row: name_order(row[0]))
        shown = [
            Keepsake(name, memories.address(pc, face, note), memories.holds(sheet, face, note))
            for name, face, note in found[:SHOWN]
        ]
        return Shelf(title, shown, len(found) - len(shown))

    notes = list(memories.notes_for(pc, seat).values_list("title", "pk", "page_kind"))
    characters = memories.faces_for(pc).values_list("name", "pk")
    faces: list[tuple[str, int | None, int | None]] = [(name, pk, None) for name, pk in characters]
    faces += [(title, None, pk) for title, pk, kind in notes if kind == PageKind.PERSON]
    context = MemoriesPage(
        id=pc.pk,
        name=pc.name,
        open=sheet.slots.get(Skill.OBSERVATION, ()).count(Slot()),
        why_not=slots.why_not_fill(sheet, Skill.OBSERVATION),
        searched_for=query.text,
        shelves=[
            shelf(
                "Handouts", [(it, None, pk) for it, pk, kind in notes if kind != PageKind.PERSON]
            ),
            shelf("Faces", faces),
        ],
    )
    return Page(f"Memories of {pc}", "characters", "characters/sixten/memories.html", context)


@action(PEOPLE)
def remember(request: HttpRequest, seat: Seat, character_id: int) -> str:
    pc = played_by(seat, character_id)
    entry = memories.entry(pc, seat, number_in(request, "face"), number_in(request, "note"))
    actions.fill_slot(seat, pc, Skill.OBSERVATION, entry)
    return f"{pc} will remember {entry.text}."
