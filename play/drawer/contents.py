"""What the drawer shows for an address."""

import re
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache
from inspect import unwrap

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.urls import ResolverMatch, get_resolver, resolve
from django.utils.http import urlencode

from campaigns import access, games
from campaigns.access import View
from campaigns.games import GameViews
from campaigns.live.pages import Page
from campaigns.models import Seat
from campaigns.web.context import variables
from characters.models import Character
from play.drawer import look_ups, world_pages
from play.drawer.embedding import embedded
from play.drawer.trail import Trail

Builder = Callable[..., Page]  # called as a live view is

_COVER = re.compile(r'\s*(?:<div[^>]*>\s*)?<header class="banner')


@dataclass(frozen=True)
class Contents:
    title: str
    html: str
    url: str = ""  # of the same thing as a page
    id: str = "drawer-panel"
    scripts: Sequence[str] = ()
    styles: Sequence[str] = ()

    @property
    def has_cover(self) -> bool:
        """It starts with a picture and its own title, over which the drawer's buttons float."""
        return bool(_COVER.match(self.html))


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


def _sheet(request: HttpRequest, seat: Seat, character_id: int) -> Page:
    page = _of_the_game(lambda views: views.sheet)(request, seat, character_id=character_id)
    is_gmc = access.get(seat, Character, character_id).is_gmc
    return world_pages.with_show_buttons(page, character_id) if is_gmc else page


BUILDERS: dict[str, Builder] = {
    "note": world_pages.world_page,
    "map": world_pages.world_page,
    "person": world_pages.person_page,
    "scene": world_pages.scene_page,
    "rules": look_ups.rules_page,
    "search": look_ups.search_page,
    "character": _sheet,
    "experience": _of_the_game(lambda views: views.experience),
    "call_page": _of_the_game(lambda views: views.call_page),
    "downtime": _of_the_game(lambda views: views.downtime),
    **dict.fromkeys(("clock_page", "loot", "stash", "held_thing"), _as_it_is),
}


@cache
def _builders() -> dict[str, Builder]:
    """With the games' own pages, by the names of their routes."""
    own = (name for game in games.installed.values() for name in game.play.in_drawer)
    return BUILDERS | dict.fromkeys(own, _as_it_is)


def drawer_for(request: HttpRequest, seat: Seat) -> Drawer:
    trail = Trail.of(request)
    contents = _contents(request, seat, trail.shown) if trail.is_address else None
    return Drawer(trail, _openable(), contents)


@cache
def _openable() -> str:
    routes = get_resolver().reverse_dict
    paths = (routes.getlist(name)[-1][0][0][0] for name in _builders())
    within = (path.removeprefix("c/%(campaign_id)s/") for path in paths)
    return "|".join(re.sub(r"%\(\w+\)s", lambda slot: _slot(slot[0]), path) for path in within)


def _slot(name: str) -> str:
    return "[0-9]+" if name.endswith("_id)s") else "[^/]+"


def _contents(request: HttpRequest, seat: Seat, address: str) -> Contents:
    """What has been deleted or undone must not take Play with it."""
    located, _, fragment = address.partition("#")
    within, _, query = located.partition("?")
    home = f"/c/{seat.campaign_id}/"
    path = home + within
    if fragment:
        query += f"&{urlencode({'at': fragment})}"
    try:
        match = resolve(path)
        arguments = dict(match.kwargs)
        arguments.pop("campaign_id", None)
        build = _builders().get(match.url_name or "")
        if build is None or arguments.pop("game", seat.campaign.game) != seat.campaign.game:
            raise Http404
        page = build(_request_for(request, match, path, query), seat, **arguments)
    except (Http404, PermissionDenied):
        return Contents("No longer there", render_to_string("play/drawer/gone.html"))
    frame = {"campaign": seat.campaign, "campaign_id": seat.campaign_id, "is_gm": True}
    html = render_to_string(
        "play/drawer/page.html", frame | {"region": page.region} | variables(page.context)
    )
    # With ids of its own, one sheet never inherits what was typed into another.
    name = "drawer-" + "-".join(re.findall(r"\w+", within))
    html = embedded(html, prefix=f"{name}-")
    return Contents(page.title, html, home + address, name, page.scripts, page.styles)


def _request_for(request: HttpRequest, match: ResolverMatch, path: str, query: str) -> HttpRequest:
    inner = copy(request)
    inner.path = inner.path_info = path
    inner.resolver_match = match
    inner.META = request.META | {"QUERY_STRING": query}
    inner.GET = QueryDict(query)
    return inner
