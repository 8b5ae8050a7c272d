"""The ways of spending a fighter's dice, in words: what each does, and why."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import assert_never

from characters.sixten import dice_display
from characters.sixten.dice_display import CaptionedSet, Suggestion
from encounters.sixten.use_options import use_label
from rules.sixten.assembly import Assembly
from rules.sixten.dice import Roll, Set
from rules.sixten.fight import collisions, plans
from rules.sixten.fight.plans import Fate, Plan, PlanKind, Prospect
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import Intent, Use
from rules.sixten.thresholds import Threshold

VERBS = {Threshold.HP: "hit", Threshold.SKEP: "argue", Threshold.EQ: "persuade"}
TIMES = {1: "once", 2: "twice", 3: "three times", 4: "four times"}
LOST = {
    Fate.TOO_LATE: ("is lost", "too late"),
    Fate.FORFEITED: ("is lost", "to the collision"),
    Fate.CANCELLED: ("is cancelled", ""),
    Fate.OUT_OF_REACH: ("is out of reach", ""),
}


def suggestions(
    fight: Fight,
    fighter: Fighter,
    roll: Roll,
    built: Assembly,
    intents: Sequence[Intent],
    passed: Set | None,
) -> list[Suggestion]:
    """`built` and `intents` are how the dice are paired and spent now."""
    uses = [each.use for each in intents]
    return [
        Suggestion(
            name=_name(plan),
            built=plan.built,
            summary=_summary(fight, fighter, plan),
            chosen=plan.built.sets == built.sets and [each.use for each in plan.intents] == uses,
            why=_why(plan),
            guard=plan.guard,
        )
        for plan in plans.plans(fight, fighter, roll, passed)
    ]


def _going_off(plan: Plan) -> list[Prospect]:
    found = (each for each in plan.prospects if each.fate is Fate.GOES_OFF)
    return [each for each in found if each.intent.use is not Use.PASS]


def _name(plan: Plan) -> str:
    match plan.kind:
        case PlanKind.USUAL:
            if plan.hardest:
                return "Most damage"
            draws = any(each.use is Use.DRAW for each in plan.intents)
            return "Get your weapon, then hit" if draws and plan.damage else "Best for this"
        case PlanKind.GUARDED:
            guard = plan.intents[plan.guard - 1].use.label
            blows = (each.intent.use.threshold for each in _going_off(plan))
            then = next(filter(None, blows), None)
            return f"{guard}, then {VERBS[then]}" if then else guard
        case PlanKind.FASTEST:
            return f"Fastest, on count {plan.built.sets[0].d10}"
        case PlanKind.GIFT:
            assert plan.gift
            return f"For {plan.gift.label}"
        case PlanKind.LESSON:
            assert plan.learns
            return f"Take a disaster, gain +1 {plan.learns.label}"
        case _:
            assert_never(plan.kind)


def _summary(fight: Fight, fighter: Fighter, plan: Plan) -> str:
    coming = _going_off(plan)
    runs = [list(run) for _, run in groupby(coming, lambda each: each.intent.use)]
    if not runs:
        return "None of these sets will go off."
    if len(runs) == 1 and (threshold := coming[0].intent.use.threshold):
        times = TIMES.get(len(coming), f"{len(coming)} times")
        ward = "armor" if threshold is Threshold.HP else "any resistance"
        amount = _amount(plan.damage, threshold)
        return f"{VERBS[threshold].capitalize()} {times}, for {amount} before {ward}."
    words = ", then ".join(_deed(fight, fighter, run) for run in runs)
    return f"{words[0].upper()}{words[1:]}."


def _amount(points: int, threshold: Threshold) -> str:
    return str(points) if threshold is Threshold.HP else f"{points} {threshold.short}"


def _deed(fight: Fight, fighter: Fighter, run: Sequence[Prospect]) -> str:
    """Of sets that follow each other with the same use."""
    intent = run[0].intent
    points = sum(each.points for each in run)
    if threshold := intent.use.threshold:
        return f"{VERBS[threshold]} for {_amount(points, threshold)}"
    risked = collisions.fought_over(fight, fighter)
    if intent.use is Use.COLLIDE:
        return f"lose {points} {risked.short} as a rule" if points else "pay what the GM says"
    if intent.use is Use.DODGE:
        return f"stop up to {points} damage"
    if intent.use is Use.DEFEND:
        return f"save up to {points} {risked.short}"
    if intent.use is Use.DRAW:
        return f"draw on count {intent.set.d10}"
    label = use_label(fighter, intent)
    return f"{label} with {len(run)} sets" if len(run) > 1 else f"{label} on count {intent.set.d10}"


def _why(plan: Plan) -> str:
    return " ".join(filter(None, _remarks(plan)))


def _remarks(plan: Plan) -> Iterator[str]:
    if plan.kind in (PlanKind.USUAL, PlanKind.FASTEST):
        yield dice_display.saving(plan.saved)
    if any(each.fate is Fate.FORFEITED for each in plan.prospects):
        yield "The roll’s other sets are lost."
    if plan.learns and plan.kind is not PlanKind.LESSON:
        yield f"The collision gives +1 {plan.learns.label} next scene."


def captions(
    fight: Fight, fighter: Fighter, intents: Sequence[Intent], passed: Set | None
) -> list[CaptionedSet]:
    return [
        _caption(fight, fighter, each) for each in plans.prospects(fight, fighter, intents, passed)
    ]


def _caption(fight: Fight, fighter: Fighter, prospect: Prospect) -> CaptionedSet:
    intent, fate, points = prospect
    if fate is not Fate.GOES_OFF:
        return CaptionedSet(intent.set, *LOST[fate], idle=True)
    if intent.use is Use.PASS:
        return CaptionedSet(intent.set, "is not used", idle=True)
    if threshold := intent.use.threshold:
        does = f"{VERBS[threshold]}s for {points}"
    elif intent.use is Use.COLLIDE:
        risked = collisions.fought_over(fight, fighter)
        does = f"costs {points} {risked.short}" if points else "collides"
    elif intent.use in (Use.DODGE, Use.DEFEND):
        does = f"stops up to {points}"
    else:
        does = intent.text or use_label(fighter, intent)
    return CaptionedSet(intent.set, does, f"on count {intent.set.d10}")
