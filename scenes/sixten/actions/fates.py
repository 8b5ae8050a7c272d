"""Dying, retiring and coming back."""

from campaigns.errors import Stale
from campaigns.history.transaction import write
from campaigns.models import Seat
from characters.models import Character
from rules.errors import RuleError
from rules.sixten.conditions import ConditionKind
from rules.sixten.consequences import with_fate
from scenes import events
from scenes.sixten import dealer, scene_hooks
from scenes.sixten.presence import Presence


def meet_fate(seat: Seat, character: Character, fate: ConditionKind | None) -> None:
    """A player can retire their own PC. Death, and coming back, are for the GM."""
    with write(seat) as transaction:
        presence = Presence(transaction, character)
        if not seat.is_gm and (fate is not ConditionKind.RETIRED or presence.character.sixten.fate):
            raise RuleError("Only the GM can rule that.")
        if presence.character.sixten.fate is fate:
            raise Stale("That is so already.")
        presence.save(presence.subject.but(sheet=with_fate(presence.character.sixten, fate)))
        transaction.log(events.FateMet(character.pk, fate), secret=presence.is_unseen)
        if fate is ConditionKind.RETIRED and presence.appearance:
            scene_hooks.leave(transaction, transaction.fresh(presence.appearance))
        if character.is_gmc:
            dealer.reassign_profiles(transaction)
