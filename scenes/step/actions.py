"""A Step character's death, retirement or return."""

from campaigns import games
from campaigns.errors import Stale
from campaigns.history.transaction import write
from campaigns.models import Seat
from characters.models import Character
from characters.step.actions import is_unseen
from rules.errors import RuleError
from rules.step import wounds
from rules.step.sheet import Fate
from scenes import events
from scenes.models import Appearance
from scenes.step import scene_hooks


def meet_fate(seat: Seat, character: Character, fate: Fate | None) -> None:
    """A player can retire their own PC. Death, and coming back, are for the GM."""
    with write(seat) as transaction:
        character = transaction.fresh(character)
        if not seat.is_gm and (fate is not Fate.RETIRED or character.step.fate):
            raise RuleError("Only the GM can rule that.")
        if character.step.fate is fate:
            raise Stale("That is so already.")
        transaction.update(character, sheet=wounds.with_fate(character.step, fate))
        transaction.log(events.FateMet(character.pk, fate), secret=is_unseen(character))
        games.of(transaction.campaign).play.on_helpless(transaction, character)
        if fate is Fate.RETIRED:
            for appearance in Appearance.objects.filter(character=character, present=True):
                scene_hooks.leave(transaction, appearance)
