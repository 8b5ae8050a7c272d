"""What the drawer shows for an address."""

import re
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache
from inspect import unwrap

from django.http import Http404, HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.urls import ResolverMatch, get_resolver, resolve

from campaigns import games
from campaigns.access import View
from campaigns.games import GameViews
from campaigns.live.pages import Page
from campaigns.models import Seat
from campaigns.web.context import variables
from play.drawer.embedding import embedded
from play.drawer.trail import Trail

Builder = Callable[..., Page]  # called as a live view is


@dataclass(frozen=True)
class Contents:
    title: str
    html: str
    url: str = ""  # of the same thing as a page
    scripts: Sequence[str] = ()
    styles: Sequence[str] = ()


@dataclass(frozen=True)
class Drawer:
    trail: Trail
    opens: str  # a pattern for the addresses that it can show
    contents: Contents | None  # of an address


def _as_it_is(request: HttpRequest, seat: Seat, **arguments: int) -> Page:
    assert request.resolver_match
    page: Page = unwrap(request.resolver_match.func)(request, seat, **arguments)
    return page


def _of_the_game(pick: Callable[[GameViews], View]) -> Builder:
    def build(request: HttpRequest, seat: Seat, **arguments: int) -> Page:
        page: Page = unwrap(pick(games.of(seat.campaign).views))(request, seat, **arguments)
        return page

    return build


BUILDERS: dict[str, Builder] = {
    "note": _as_it_is,
    "person": _as_it_is,
    "character": _of_the_game(lambda views: views.sheet),
    "experience": _of_the_game(lambda views: views.experience),
    "call_page": _of_the_game(lambda views: views.call_page),
    "downtime": _of_the_game(lambda views: views.downtime),
    "clock_page": _as_it_is,
}


def drawer_for(request: HttpRequest, seat: Seat) -> Drawer:
    trail = Trail.of(request)
    contents = _contents(request, seat, trail.shown) if trail.is_address else None
    return Drawer(trail, _openable(), contents)


@cache
def _openable() -> str:
    routes = get_resolver().reverse_dict
    paths = (routes.getlist(name)[-1][0][0][0] for name in BUILDERS)
    within = (path.removeprefix("c/%(campaign_id)s/") for path in paths)
    return "|".join(re.sub(r"%\(\w+\)s", lambda slot: _slot(slot[0]), path) for path in within)


def _slot(name: str) -> str:
    return "[0-9]+" if name.endswith("_id)s") else "[^/]+"


def _contents(request: HttpRequest, seat: Seat, address: str) -> Contents:
    """What has been deleted or undone must not take Play with it."""
    path, _, query = address.partition("?")
    path = f"/c/{seat.campaign_id}/{path}"
    try:
        match = resolve(path)
        arguments = dict(match.kwargs)
        del arguments["campaign_id"]
        build = BUILDERS.get(match.url_name or "")
        if build is None or arguments.pop("game", seat.campaign.game) != seat.campaign.game:
            raise Http404
        page = build(_request_for(request, match, path, query), seat, **arguments)
    except Http404:
        return Contents("No longer there", render_to_string("play/drawer/gone.html"))
    frame = {"campaign": seat.campaign, "campaign_id": seat.campaign_id, "is_gm": True}
    html = render_to_string(
        "play/drawer/page.html", frame | {"region": page.region} | variables(page.context)
    )
    url = f"{path}?{query}" if query else path
    return Contents(page.title, embedded(html), url, page.scripts, page.styles)


def _request_for(request: HttpRequest, match: ResolverMatch, path: str, query: str) -> HttpRequest:
    inner = copy(request)
    inner.path = inner.path_info = path
    inner.resolver_match = match
    inner.META = request.META | {"QUERY_STRING": query}
    inner.GET = QueryDict(query)
    return inner
