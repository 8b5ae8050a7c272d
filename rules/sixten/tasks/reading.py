"""From the sets that count to sentences and effects."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from rules.sixten import gift_use
from rules.sixten.effects import Effect, MarkUsed, added_up
from rules.sixten.gifts import AnyGift
from rules.sixten.skills import RollSpec
from rules.sixten.tasks import catalog
from rules.sixten.tasks.base import (
    OfferedEffects,
    OutcomeContext,
    OutcomeParts,
    SetAssignment,
    TargetKind,
    Task,
)


def of_contest(facts: OutcomeContext, declared: Task) -> OutcomeParts:
    yield from _disaster(facts, [declared])
    yield f"Your best set is {facts.set}." if facts.picks else "You have no set."


def of_tasks(
    facts: OutcomeContext, declared: Task, task_of: Callable[[str], Task], lost_sets: bool
) -> OutcomeParts:
    """`facts` holds every set that counts, and each task is given its own."""
    spent: dict[str, list[SetAssignment]] = {}
    for pick in facts.picks:
        spent.setdefault(pick.task, []).append(pick)
    yield from _disaster(facts, [task_of(key) for key in dict.fromkeys((declared.key, *spent))])
    if lost_sets:
        yield "Your other sets are lost with it."
    elif spent and facts.collisions:
        yield "Your other sets still count, before it or after it as their d10s say."
    is_done = any(catalog.rolled_as(key) == declared.key for key in spent)
    is_dropped = bool(spent) and declared.aim is not TargetKind.NONE
    if not (is_done or is_dropped or (facts.collisions and declared.collide)):
        yield from declared.fail(replace(facts, picks=()))
    for key, picks in spent.items():
        yield from _read(facts, declared, task_of(key), picks)


def _disaster(facts: OutcomeContext, tasks: Sequence[Task]) -> OutcomeParts:
    if facts.collisions:
        yield "A collision: disaster."
        for task in tasks:
            if task.collide:
                yield from task.collide(replace(facts, picks=()))


def _read(
    facts: OutcomeContext, declared: Task, task: Task, picks: Sequence[SetAssignment]
) -> OutcomeParts:
    first = picks[0]
    own = replace(facts, picks=tuple(picks), target=first.target)
    if catalog.rolled_as(task.key) != declared.key:
        own = replace(own, choices=first.choices, herb=first.herb)
        if task.once_a_scene:
            yield facts.mine(MarkUsed(task.key))
    yield from task.read(own)


def of_gift(
    facts: OutcomeContext, trial: RollSpec, earned: AnyGift | None, target: int | None
) -> OutcomeParts:
    """A Gift that was declared did its part for the user as the dice were cast."""
    yield facts.mine(*gift_use.benefits_of(earned, trial, facts.dice))
    if target and gift_use.needs_target(facts.gift) and (sheet := facts.sheet_of(target)):
        yield OfferedEffects(target, gift_use.effects_on_target(facts.gift, sheet, facts.dice))


def merged(offers: Iterable[OfferedEffects]) -> tuple[OfferedEffects, ...]:
    """One for each character, and another for whatever is secret."""
    found: dict[tuple[int, bool], tuple[Effect, ...]] = {}
    for offer in offers:
        if offer.effects:
            key = offer.who, offer.secret
            found[key] = found.get(key, ()) + offer.effects
    return tuple(
        OfferedEffects(who, added_up(effects), secret) for (who, secret), effects in found.items()
    )
