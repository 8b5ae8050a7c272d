"""Days of rest, from the page for rest."""

from collections.abc import Sequence

from campaigns.history.transaction import write
from campaigns.models import Seat
from characters.models import Character
from encounters.step.models import StepCombat
from play.clock.passing import Passage
from rules.clock import DAY, Pace, Span
from rules.errors import RuleError
from rules.step.sheet import StepSheet


def let_rest(
    seat: Seat, who: Sequence[Character], days: int, key: str, seen: int | None = None
) -> str:
    """The time passes for everyone, but of those whom the page lists only `who` rest."""
    resting = {each.pk for each in who}

    def exceptions(character: Character, span: Span) -> tuple[StepSheet, Span]:
        is_listed = character.step.wounds and not character.is_extra
        rests = character.pk in resting or not is_listed
        return character.step, span if rests else span.but(pace=Pace.RESTLESS)

    passage = Passage(seat.campaign, Span(days * DAY, Pace.RESTING), exceptions)
    with write(seat, key) as transaction:
        if fighting := next((each for each in who if StepCombat.around(each)), None):
            raise RuleError(f"{fighting} is in a combat. End that first.")
        return passage.save(transaction, seen)
