"""The routes that the drawer can show, and what builds each."""

import re
from collections.abc import Callable
from functools import cache
from inspect import unwrap

from django.http import HttpRequest
from django.urls import get_resolver

from campaigns import access, games
from campaigns.access import View
from campaigns.games import GameViews
from campaigns.live.pages import Page
from campaigns.models import Seat
from characters.models import Character
from play.drawer import look_ups, world_pages

Builder = Callable[..., Page]  # called as a live view is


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
    "scene": world_pages.scene_page,
    "rules": look_ups.rules_page,
    "search": look_ups.search_page,
    "character": _sheet,
    "experience": _of_the_game(lambda views: views.experience),
    "call_page": _of_the_game(lambda views: views.call_page),
    "downtime": _of_the_game(lambda views: views.downtime),
    **dict.fromkeys(("person", "clock_page", "loot", "stash", "held_thing"), _as_it_is),
}


@cache
def builders() -> dict[str, Builder]:
    """With the games' own pages, by the names of their routes."""
    own = (name for game in games.installed.values() for name in game.play.in_drawer)
    return BUILDERS | dict.fromkeys(own, _as_it_is)


@cache
def openable() -> str:
    """A pattern for their addresses within a campaign, by which the script knows a link to one."""
    routes = get_resolver().reverse_dict
    paths = (routes.getlist(name)[-1][0][0][0] for name in builders())
    within = (path.removeprefix("c/%(campaign_id)s/") for path in paths)
    return "|".join(re.sub(r"%\(\w+\)s", lambda slot: _slot(slot[0]), path) for path in within)


def _slot(name: str) -> str:
    return "[0-9]+" if name.endswith("_id)s") else "[^/]+"
