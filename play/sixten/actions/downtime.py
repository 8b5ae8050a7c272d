"""Rest for the party, and the GM's word on whether a downed GMC recovers."""

from campaigns.errors import Stale
from campaigns.history.transaction import write
from campaigns.models import Seat
from characters.models import Character
from play.clock.passing import Passage
from play.sixten import clock_events
from rules.clock import Happening, Pace, Span, TimeNote
from rules.sixten import rest
from rules.sixten.conditions import FATES, Condition
from rules.sixten.sheet import Sheet
from scenes.models import Appearance
from scenes.sixten.actions.appearances import gmc_appearance, present_appearance


def pass_time(
    seat: Seat,
    days: int,
    party: dict[Character, list[Condition]],
    key: str = "",
    seen: int | None = None,
) -> str:
    """`party` holds each PC who rests, with the conditions that the GM clears.

    The time passes for everyone, but the other PCs get no sleep.
    """
    cleared = {
        pc.pk: [each for each in conditions if each.kind not in FATES]
        for pc, conditions in party.items()
    }

    def exceptions(character: Character, span: Span) -> tuple[Sheet, Span]:
        if character.pk in cleared:
            return character.sixten.without(cleared[character.pk].__contains__), span
        return character.sixten, span if character.is_gmc else span.but(pace=Pace.RESTLESS)

    passage = Passage(seat.campaign, rest.span_of(days), exceptions)
    with write(seat, key) as transaction:
        notes = [
            TimeNote(pc.pk, Happening.ENDS, each.terms.name, each.secret)
            for pc in map(transaction.fresh, party)
            for each in pc.sixten.conditions
            if each in cleared[pc.pk]
        ]
        return passage.save(transaction, seen, notes)


def let_get_up(seat: Seat, appearance: Appearance, on: bool) -> None:
    with write(seat) as transaction:
        appearance = gmc_appearance(transaction, present_appearance(transaction, appearance))
        visit = appearance.sixten_visit
        if visit.gets_up == on:
            raise Stale("That is so already.")
        transaction.update(appearance, visit=visit.but(gets_up=on))
        transaction.log(clock_events.GettingUpRuled(appearance.character_id, on), secret=True)
