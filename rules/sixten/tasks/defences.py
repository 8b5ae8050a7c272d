"""The rolls that answer a blow outside an encounter."""

from collections.abc import Iterable

from rules.sixten import guards
from rules.sixten.effects import ChangePoints, GainCondition
from rules.sixten.skills import CategoryKind, Skill
from rules.sixten.tasks.base import (
    OfferedEffects,
    OutcomeContext,
    OutcomeParts,
    Task,
    choice,
    either,
    general,
    grace,
    hard_then_soon,
    says,
)
from rules.sixten.thresholds import Threshold
from rules.wording import counted, listed


def hits(blows: Iterable[int]) -> str:
    """What comes off a sheet depends on the victim, and is told when it does."""
    return f"You hit for {listed(map(str, blows))} before armor and dodging"


def _guard(facts: OutcomeContext, threshold: Threshold) -> OfferedEffects:
    return facts.mine(GainCondition(guards.against(threshold, facts.total)))


def dodge(facts: OutcomeContext) -> OutcomeParts:
    return [f"You have {counted(facts.total, 'dodge point')}.", _guard(facts, Threshold.HP)]


def resist(facts: OutcomeContext) -> OutcomeParts:
    return [f"You have {counted(facts.total, 'point')} against it.", _guard(facts, Threshold.EQ)]


def _refute(facts: OutcomeContext) -> OutcomeParts:
    return [f"You have {counted(facts.total, 'point')} against it.", _guard(facts, Threshold.SKEP)]


def catch(facts: OutcomeContext) -> OutcomeParts:
    yield f"You catch it on {facts.set.d10}, which stops a thrown weapon that comes later."
    yield facts.mine(GainCondition(guards.catching(facts.set.d10)))


def _fall(facts: OutcomeContext) -> OutcomeParts:
    yield "You fall."
    if hp := int(facts.choices["drop"]):
        yield facts.mine(ChangePoints(Threshold.HP, -hp))


PARRY = Task(
    "parry",
    "Dodge with Battle",
    "Each d6 in dodge points, which cancel damage one for one until your next roll.",
    general(Skill.BATTLE),
    dodge,
)
REFUTE = Task(
    "refute",
    "Resist an argument",
    "Each d6 in points against damage to Skep, until your next roll.",
    general(Skill.REASON),
    _refute,
)
HOLD_ON = Task(
    "hold_on",
    "Cling to a wall",
    "For an untrained climber who is shoved: any set on Battle, Dodge or Balance, or you fall.",
    general(Skill.BATTLE) + either(CategoryKind.DODGE) + grace(CategoryKind.BALANCE),
    says("You hold on."),
    _fall,
    best=hard_then_soon,
    choices=(choice("drop", "HP that a fall would cost", *map(str, (3, 0, 1, 2, *range(4, 11)))),),
)
