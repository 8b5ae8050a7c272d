"""What the clock needs of a game. With the defaults, time passes and changes no sheet."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import IntegerField, Q
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from campaigns import games
from campaigns.history.transaction import CampaignTransaction
from campaigns.models import Campaign
from characters.models import Character
from rules.clock import Span, TimeNote

# A sheet after some time, and what came of it.
Lived = tuple[Any, Sequence[TimeNote]]

HAS_CONDITIONS = Q(sheet__state__conditions__0__isnull=False)


def number_in_sheet(*keys: str) -> Cast:
    """For a game's `concerns`."""
    return Cast(KT("__".join(("sheet", "state", *keys))), IntegerField())


@dataclass(frozen=True, kw_only=True)
class GameClock:
    # Picks, in the database, the GMCs whom a span could change. No other GMC's sheet is decoded.
    concerns: Callable[[Span], Q] = lambda span: Q(pk__in=())

    # Whatever `live_through` needs of the campaign. Two that are equal must give the same results.
    rules_of: Callable[[Campaign], object] = lambda campaign: None

    # Given a character, the span as that character spends it, whether that is in a scene, and the
    # rules. It runs before the campaign is locked, so it reads only `pk`, `is_gmc` and `sheet`.
    live_through: Callable[[Character, Span, bool, Any], Lived] = (
        lambda character, span, in_scene, rules: (character.sheet, ())
    )

    # Whether a sheet has something that waits for the GM. `Clock.waiting` lists those that do.
    has_due: Callable[[Any], bool] = lambda sheet: False

    # What else runs down, besides sheets. Each writes its rows, and gives notes for the log's line.
    lapses: Sequence[Callable[[CampaignTransaction, Span], Iterable[TimeNote]]] = ()

    hint: str = ""  # what time does in this game, for the GM


def game_clock(campaign: Campaign) -> GameClock:
    return games.of(campaign).clock or GameClock()
