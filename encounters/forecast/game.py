"""What a forecast needs of a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.http import Http404

from campaigns import games
from campaigns.forms import Form
from campaigns.models import Campaign
from campaigns.web.context import Context
from encounters.forecast.batches import ForecastJob
from encounters.forecast.cast import ExpectedCast, FighterLine


@dataclass(frozen=True)
class Account(Context):
    """How the fights are played. A game may add to it, for its own `_account.html`."""

    tactics: tuple[str, str]  # of the party, and of everyone else
    fighters: list[FighterLine]
    left_out: list[str]  # each by name, with the reason


@dataclass(frozen=True, kw_only=True)
class GameForecast:
    form: type[Form]  # the ways to play it, with a switch called `rested`
    defaults: Mapping[str, Any]
    job: type[ForecastJob]
    prepare: Callable[[ExpectedCast, dict[str, Any]], tuple[ForecastJob, Account]]


def forecast_of(campaign: Campaign) -> GameForecast:
    part = games.of(campaign).forecast
    if part is None:
        raise Http404("This game has no forecast.")
    return part
