"""What a GMC's pull for a task does outside an encounter: blows, or a guard against them."""

from collections.abc import Sequence

from rules.sixten import guards, weapons
from rules.sixten.dice import Set
from rules.sixten.effects import DealDamage, Effect, GainCondition
from rules.sixten.house.options import Options
from rules.sixten.pools import TIER_DICE
from rules.sixten.sheet import Modifier, Sheet, Slot, WeaponQuality, force
from rules.sixten.skills import Skill
from rules.sixten.tasks.base import Participant, TargetKind, Task, hard_then_soon
from rules.sixten.thresholds import Threshold

BLOWS = {
    "battle": Threshold.HP,
    "archery": Threshold.HP,
    "pummel": Threshold.HP,
    "throw_at": Threshold.HP,
    "argue": Threshold.SKEP,
    "persuade": Threshold.EQ,
}
GUARDS = {
    "dodge": Threshold.HP,
    "parry": Threshold.HP,
    "refute": Threshold.SKEP,
    "resist": Threshold.EQ,
}


def modifiers(gmc: Participant, task: Task, target: Participant | None) -> list[Modifier]:
    """Attacking someone who is loved, and not also hated, costs dice."""
    if not target or task.aim is not TargetKind.HURT or gmc.feels(Skill.HATE, target):
        return []
    love = gmc.feels(Skill.LOVE, target)
    return [gmc.feeling_for(Skill.LOVE, target, -TIER_DICE[love])] if love else []


def thrown(sheet: Sheet, task: Task, sets: Sequence[Set]) -> list[Set]:
    """The hardest sets, for as many throwing weapons as the GMC has left."""
    number = weapons.left_to_throw(sheet) if task.key == "throw_at" else 0
    return sorted(sets, key=hard_then_soon, reverse=True)[:number]


def on_self(sheet: Sheet, task: Task, sets: Sequence[Set]) -> tuple[Effect, ...]:
    if gone := thrown(sheet, task, sets):
        return (GainCondition(weapons.thrown(sheet, len(gone))),)
    if sets and task.key in GUARDS:
        points = sum(each.d6 for each in sets)
        return (GainCondition(guards.against(GUARDS[task.key], points)),)
    if sets and task.key == "catch":
        return (GainCondition(guards.catching(min(each.d10 for each in sets))),)
    return ()


def blows(
    gmc: Participant, task: Task, sets: Sequence[Set], target: Participant, options: Options
) -> tuple[Effect, ...]:
    """`task` is one of `BLOWS`. A GMC with no throwing weapon left throws coarse things."""
    threshold = BLOWS[task.key]
    armed = gmc.sheet.gear.weapon is not WeaponQuality.NONE
    missiles = thrown(gmc.sheet, task, sets)
    uncapped = {"battle": armed, "pummel": armed, "throw_at": bool(missiles)}.get(task.key, True)
    hate = gmc.feels(Skill.HATE, target) if threshold is Threshold.HP else 0
    return tuple(
        DealDamage(
            threshold,
            force(each.d6, uncapped) + hate,
            Slot(gmc.name, gmc.id),
            ignores_love=not target.feels(Skill.LOVE, gmc),  # as when the GMC is in disguise
            every_hit=options.every_loved_hit_hurts,
            thrown_on=each.d10 if task.key == "throw_at" else 0,
        )
        for each in sorted(missiles or sets, key=lambda each: each.timing)
    )
