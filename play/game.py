"""What the Play page and the shared screen need of a game."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from django.http import HttpRequest

from campaigns import games
from campaigns.history.transaction import CampaignTransaction
from campaigns.live.pages import Notice
from campaigns.models import Campaign, Seat
from campaigns.web.context import Panel, Region
from characters.models import Character


@dataclass(frozen=True, kw_only=True)
class GamePlay:
    gm: Callable[[HttpRequest, Seat], Region]
    player: Callable[[HttpRequest, Seat], Region]
    screen: Callable[[Campaign], Region]
    notices: Callable[[Seat, str], Iterable[Notice]] = lambda seat, section: ()
    popups: Callable[[Seat, str], Iterable[Panel]] = lambda seat, section: ()
    # What goes on without a character who has just been left helpless.
    on_helpless: Callable[[CampaignTransaction, Character], None] = lambda transaction, who: None
    scripts: Sequence[str] = ()  # of the Play page
    in_drawer: Sequence[str] = ()  # the routes of its live pages that the GM's drawer can show


def game_notices(seat: Seat, section: str) -> Iterable[Notice]:
    return games.of(seat.campaign).play.notices(seat, section)


def game_popups(seat: Seat, section: str) -> Iterable[Panel]:
    return games.of(seat.campaign).play.popups(seat, section)
