"""Routes that belong to one game, or that each game answers in its own way."""

from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, URLResolver, include, path

from campaigns import games
from campaigns.access import View
from campaigns.games import GameViews
from campaigns.models import Campaign

Routes = list[URLPattern | URLResolver]


def only(game: str, patterns: Sequence[URLPattern | URLResolver]) -> URLResolver:
    """In a campaign of another game they give 404, by `access.seat_of`."""
    return path("", include(list(patterns)), {"game": game})


def game_view(pick: Callable[[GameViews], View]) -> View:
    """Hands the request to the view that `pick` takes from the campaign's game."""

    def view(request: HttpRequest, campaign_id: int, **arguments: Any) -> HttpResponseBase:
        campaign = get_object_or_404(Campaign.objects.only("game"), pk=campaign_id)
        return pick(games.of(campaign).views)(request, campaign_id=campaign_id, **arguments)

    return view
