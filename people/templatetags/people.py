"""The parts of the roster and the sheet that show faces and relations."""

from dataclasses import replace
from typing import Any

from django import template
from django.core.paginator import Paginator
from django.http import QueryDict

from campaigns import games
from campaigns.models import Campaign, Seat
from campaigns.search_text import SearchQuery, fold, name_order
from characters.models import Character
from characters.views.roster import PAGE_LENGTH, RosterRow
from notes.access import titled
from notes.icons import FOLDER
from notes.links import LinkIndex
from notes.models import PageKind
from people import faces, profiles, relation_lines
from people.ends import End
from people.network import Neighbourhood
from people.relation_lines import LISTED

register = template.Library()


@register.inclusion_tag("people/_tabs.html")
def people_tabs(campaign: Campaign, current: str) -> dict[str, Any]:
    game = games.of(campaign).feelings
    title = game.title if game else "Relations"
    return {"campaign_id": campaign.pk, "current": current, "title": title}


@register.simple_tag
def with_sides(seat: Seat, rows: list[RosterRow]) -> list[RosterRow]:
    """So that an emblem has the same outline here as in the web."""
    sides = faces.sides_of(seat, [row.card.id for row in rows if row.card.is_gmc])
    return [replace(row, side=sides.get(row.card.id, "")) for row in rows]


@register.inclusion_tag("people/_met.html")
def other_faces(seat: Seat, query: QueryDict) -> dict[str, Any]:
    """For a player, everyone met. For the GM, whose roster has the GMCs, those with no sheet."""
    sought = SearchQuery(query.get("q", ""))
    notes = titled(seat).filter(page_kind=PageKind.PERSON).exclude(icon=FOLDER)
    noted = notes.values_list("pk", "title", "subtitle")
    rows = [(End.note(pk), name, role) for pk, name, role in noted]
    if not seat.is_gm:
        met = faces.cast(seat).filter(is_gmc=True).values_list("pk", "name", "role")
        rows += [(End.character(pk), name, role) for pk, name, role in met]
    strangers = [] if seat.is_gm else _strangers(seat, [name for _, name, _ in rows])
    found = [row for row in rows if not sought or sought.matches(row[1], row[2])]
    found.sort(key=lambda row: name_order(row[1]))
    page = Paginator([end for end, *_ in found], PAGE_LENGTH).get_page(query.get("faces"))
    by_end = faces.faces_at(seat, page)
    matching = [name for name in strangers if not sought or sought.matches(name)]
    return {
        "is_gm": seat.is_gm,
        "faces": [by_end[end] for end in page if end in by_end],
        "strangers": [] if page.has_next() else matching[:PAGE_LENGTH],
        "is_searchable": bool(sought) or len(rows) + len(strangers) > 12,
        "searched_for": sought.text,
        "pages": page,
        "query": query,
    }


def _strangers(seat: Seat, listed: list[str]) -> list[str]:
    """Someone who poses as a known person is left out. A second card would expose the impostor."""
    known = {fold(name) for name in (*listed, *(pc.name for pc in Character.party(seat.campaign)))}
    return [alias for alias in faces.strangers(seat) if fold(alias) not in known]


@register.inclusion_tag("people/_on_sheet.html")
def people_on_sheet(seat: Seat, character: Character) -> dict[str, Any]:
    if character.is_extra:
        return {}
    network = Neighbourhood(seat, character)
    end = End.of(character)
    ties = relation_lines.in_order(network, network.ties_of(end), end)
    by_end = faces.faces_at(seat, relation_lines.ends_of(ties[:LISTED]))
    return {
        "campaign_id": seat.campaign_id,
        "is_gm": seat.is_gm,
        "profile": profiles.profile(LinkIndex(seat), character),
        "end": end,
        "relations": relation_lines.lines(network, ties[:LISTED], end, by_end),
        "more": len(ties[LISTED:]),
        "here": character.get_absolute_url(),
    }
