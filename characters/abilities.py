"""How play tells the `abilities` app that a GMC's moment has come."""

from collections.abc import Iterable, Sequence

from campaigns import extensions
from campaigns.history.transaction import CampaignTransaction
from characters.models import Character
from rules.abilities import Cue, abilities_of


def remind(transaction: CampaignTransaction, cues: Sequence[Cue], by_hand: bool = False) -> None:
    """Several taps `by_hand` may be one wound, so they add nothing to a reminder that waits."""
    if cues:
        for hook in extensions.on_cues:
            hook(transaction, cues, by_hand)


def check_not_stopped(scene_id: int, cast: Iterable[Character]) -> None:
    """Refuses to play on past a reminder that stops play."""
    if any(ability.stops for each in cast for ability in abilities_of(each.sheet)):
        for hook in extensions.before_playing_on:
            hook(scene_id)
