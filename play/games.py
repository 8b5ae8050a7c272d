"""Each game's pages for play. A view gives the name of its template, and its context."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from campaigns.live.pages import Notice
from campaigns.models import Campaign, Game, Seat
from play.sixten import gm_page, notices, player_page, screen_page
from play.step import pages as step

Shown = tuple[str, dict[str, Any]]


@dataclass(frozen=True)
class Pages:
    gm: Callable[[HttpRequest, Seat], Shown]
    player: Callable[[HttpRequest, Seat], Shown]
    screen: Callable[[Campaign], Shown]
    notices: Callable[[Seat, str], Iterable[Notice]]


PAGES = {
    Game.SIXTEN: Pages(gm_page.view, player_page.view, screen_page.view, notices.waiting),
    Game.STEP: Pages(step.for_gm, step.for_player, step.for_screen, step.notices),
}


def of(campaign: Campaign) -> Pages:
    return PAGES[Game(campaign.game)]


def waiting(seat: Seat, section: str) -> Iterable[Notice]:
    return of(seat.campaign).notices(seat, section)
