"""Routes that belong to one game, or that each game answers in its own way."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase
from django.urls import URLPattern, URLResolver, include, path

from campaigns.access import View
from campaigns.models import Campaign, Game

Routes = list[URLPattern | URLResolver]


def only(game: Game, patterns: Sequence[URLPattern | URLResolver]) -> URLResolver:
    """In a campaign of another game they give 404, by `access.seat_of`."""
    return path("", include(list(patterns)), {"game": game})


def by_game(sixten: View, step: View) -> View:
    views = {Game.SIXTEN: sixten, Game.STEP: step}

    def picked(request: HttpRequest, campaign_id: int, **arguments: Any) -> HttpResponseBase:
        game = Campaign.objects.filter(pk=campaign_id).values_list("game", flat=True).first()
        if game is None:
            raise Http404
        return views[Game(game)](request, campaign_id=campaign_id, **arguments)

    return picked
