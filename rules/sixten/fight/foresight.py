"""What the sets on the count would do, found by playing the rest of the round.

All of a round's dice are rolled before its count, so only people's decisions are open. Each takes
its default here, and the set at which it is met says so.
"""

from collections.abc import Iterator
from enum import Enum

from rules.sixten import ability_moments
from rules.sixten.dice import Set
from rules.sixten.fight import collisions, counting, declaring, rounds, targeting
from rules.sixten.fight.counting import QuestionKind
from rules.sixten.fight.outcomes import ActOutcome, Beat, ThresholdChange
from rules.sixten.fight.state import Fight
from rules.sixten.fight.uses import Act
from rules.state import State


class Prospect(Enum):
    GOES_OFF = "goes_off"
    LOST = "lost"  # its owner would be out by then
    UNKNOWN = "unknown"  # it comes with or after a collision that has no usual price


class ForeseenSet(State, frozen=True):
    act: Act  # as it is planned now
    prospect: Prospect
    outcomes: tuple[ActOutcome, ...] = ()  # two, if a later beat finishes its jump or throw
    asks: QuestionKind | None = None  # what the count would stop for first
    unsettles: bool = False  # the GM may then apply an ability, a consequence or a ruling

    @property
    def falls(self) -> list[ThresholdChange]:
        return [shift for each in self.outcomes for shift in each.shifts if not shift.after]


def foresee(fight: Fight) -> list[ForeseenSet]:
    """Each pending set, in the count's order."""
    fight = targeting.turned(fight)
    found = {act.id: ForeseenSet(act, Prospect.LOST) for act in fight.pending}
    while fight.pending:
        for question in counting.questions(fight):
            found[question.act.id] = found[question.act.id].but(asks=question.ask)
        if _lacks_a_price(fight):
            for act in fight.pending:
                found[act.id] = found[act.id].but(prospect=Prospect.UNKNOWN)
            break
        fight = counting.count_on(fight, {}, to_the_end=False)
        for outcome in fight.beats[-1].outcomes:
            if foreseen := found.get(outcome.act.id):
                found[outcome.act.id] = foreseen.but(
                    prospect=Prospect.GOES_OFF,
                    outcomes=(*foreseen.outcomes, outcome),
                    unsettles=_is_for_the_gm(fight, outcome),
                )
    return list(found.values())


def _lacks_a_price(fight: Fight) -> bool:
    return any(collisions.usual_mishap(fight, act).amount is None for act in fight.next_collisions)


def _is_for_the_gm(fight: Fight, outcome: ActOutcome) -> bool:
    if counting.is_for_the_gm_to_judge(outcome):
        return True
    alone = Beat(outcome.act.set, (outcome,))
    return bool(outcome.shifts and ability_moments.in_beats(fight, [alone]))


def next_sets(fight: Fight) -> Iterator[tuple[int, tuple[Set, ...]]]:
    """What each standing GMC would pull in the next round, if this one ended as things stand."""
    following = declaring.with_defaults(rounds.next_round(fight.but(acts=())))
    for fighter in following.standing:
        if fighter.is_gmc and fighter.profile:
            yield fighter.id, tuple(filter(None, declaring.coming_entries(following, fighter)))
