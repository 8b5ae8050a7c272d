"""When each Gift is on offer, what it then does, and what else comes of making any roll.

Cruel Eye and Histrionics change what a set does, so they are read with their tasks.
"""

from collections.abc import Sequence

from rules.errors import RuleError
from rules.sixten import pools, slots
from rules.sixten.conditions import ConditionDuration, ConditionKind
from rules.sixten.dice import Pool, Set
from rules.sixten.effects import (
    CarryBonus,
    ChangePoints,
    Effect,
    EffectTarget,
    MarkUsed,
    SetMood,
    SetNextMood,
)
from rules.sixten.gifts import GIFTS, Gift
from rules.sixten.moods import Mood
from rules.sixten.sheet import CarriedBonus, Modifier, Pc, Slot
from rules.sixten.skills import RollSpec, Skill, Stat
from rules.sixten.thresholds import Threshold

PERFECT = Set(6, 10)
EXHILARATION_COST = 1

DECLARED = {
    Gift.BRACE_YOURSELF: Pool(d6=-1),
    Gift.BIDE_YOUR_TIME: Pool(d6=-1),
    Gift.ALL_OR_NOTHING: Pool(d10=1),
    Gift.EXHILARATION: Pool(),
    Gift.RED_MIST: Pool(),
}
RESTORES = {
    Gift.BRACE_YOURSELF: Threshold.HP,
    Gift.BINDING_INSIGHT: Threshold.SKEP,
    Gift.DOWN_TO_EARTH: Threshold.SKEP,
    Gift.PRIDE_IN_HELP: Threshold.EQ,
}
CARRIES = {
    Gift.BIDE_YOUR_TIME: Pool(d6=1),
    Gift.RED_MIST: Pool(d6=1),
    Gift.IRRESISTIBLE: Pool(d10=1),
    Gift.PAINS_SWIFT_LESSON: Pool(d10=1),
    Gift.PASSION: Pool(d10=1),
}


def attached(sheet: Pc, trial: RollSpec) -> list[Gift]:
    """The PC's Gifts for this roll. Those of Love and Hate apply only when they stand in."""
    return [
        gift
        for gift in sheet.gifts
        if GIFTS[gift].skill is trial.rolled
        and GIFTS[gift].field in (None, trial.field)
        and (trial.stand_in or trial.skill not in (Skill.LOVE, Skill.HATE))
    ]


def dice_of(gift: Gift | None) -> list[Modifier]:
    if not gift or DECLARED[gift] == Pool():
        return []
    return [Modifier(gift.label, DECLARED[gift])]


def before(sheet: Pc, trial: RollSpec, pool: Pool, in_a_fight: bool = False) -> dict[Gift, str]:
    """The Gifts to declare with a roll of this pool, each with why not now, or ""."""
    gifts: dict[Gift, str] = {}
    for gift in attached(sheet, trial):
        if gift is Gift.RED_MIST:
            gifts[gift] = slots.why_not_fill(sheet, Skill.HATE) if in_a_fight else "not in a fight"
        elif gift is Gift.EXHILARATION:
            short = f"it costs {EXHILARATION_COST} XP" if sheet.xp < EXHILARATION_COST else ""
            gifts[gift] = "already Bold" if sheet.mood is Mood.BOLD else short
        elif gift in DECLARED:
            last_die = pool.d6 + DECLARED[gift].d6 < 1
            gifts[gift] = "a d6 must remain" if last_die else _why_not_restore(sheet, gift)
    return gifts


def after(
    sheet: Pc, trial: RollSpec, successes: Sequence[Set], collisions: Sequence[Set]
) -> dict[Gift, str]:
    """The Gifts that these assembled sets set off, each with why not now, or ""."""
    triggers = {
        Gift.BINDING_INSIGHT: PERFECT in successes,
        Gift.IRRESISTIBLE: PERFECT in successes,
        Gift.PASSION: PERFECT in successes,
        Gift.DOWN_TO_EARTH: any(each.d10 == 10 for each in successes),
        Gift.PRIDE_IN_HELP: any(each.d6 == 6 for each in successes),
        Gift.PAINS_SWIFT_LESSON: bool(collisions),
        Gift.BACK_TO_INITIAL_PREMISES: bool(collisions),
    }
    return {
        gift: _why_not_restore(sheet, gift) for gift in attached(sheet, trial) if triggers.get(gift)
    }


def _why_not_restore(sheet: Pc, gift: Gift) -> str:
    if gift not in RESTORES:
        return ""
    track = sheet.thresholds[RESTORES[gift]]
    if gift in sheet.used:
        return "already used in this scene"
    return f"no {RESTORES[gift].short} is missing" if track.now == track.most else ""


def check(gifts: dict[Gift, str], gift: Gift | None) -> None:
    if gift and (reason := gifts.get(gift, "it does not apply to this roll")):
        raise RuleError(f"{gift.label} cannot be used: {reason}.")


def effects_of(gift: Gift | None, trial: RollSpec) -> tuple[Effect, ...]:
    if gift in RESTORES:
        return ChangePoints(RESTORES[gift], 1), MarkUsed(gift.value)
    if gift in CARRIES:
        fits = None if gift is Gift.RED_MIST else RollSpec(trial.skill, stand_in=trial.stand_in)
        return (
            CarryBonus(
                CarriedBonus(fits, Modifier(f"{gift.label}, from the last roll", CARRIES[gift]))
            ),
        )
    if gift is Gift.EXHILARATION:
        return (SetMood(Mood.BOLD),)
    return ()


def on_rolling(subject: EffectTarget, trial: RollSpec, gift: Gift | None) -> EffectTarget:
    """A roll settles the PC's mood, uses up carried bonuses, and pays for and applies a Gift."""
    sheet = subject.pc
    spent = [
        each for each in pools.touching(sheet, trial) if each.terms.lasts is ConditionDuration.ROLL
    ]
    sheet = sheet.without(lambda condition: condition in spent).but(carried=())
    if gift is Gift.EXHILARATION:
        sheet = sheet.but(xp=sheet.xp - EXHILARATION_COST)
    effects = effects_of(gift, trial) + illness_cost(sheet, trial)
    return EffectTarget(sheet, subject.visit.but(rolled=True)).after(*effects)


def illness_cost(sheet: Pc, trial: RollSpec) -> tuple[Effect, ...]:
    """What a scene's first Action roll costs someone who is ill but upright."""
    due = sheet.has(ConditionKind.UPRIGHT) and ConditionKind.UPRIGHT not in sheet.used
    if due and trial.skill.stat is Stat.ACTION:
        return (
            ChangePoints(Threshold.EQ, -1),
            SetNextMood(Mood.SULLEN),
            MarkUsed(ConditionKind.UPRIGHT.value),
        )
    return ()


def go_mad(subject: EffectTarget, memory: Slot) -> EffectTarget:
    """Deliberate Madness, which needs no roll."""
    if Gift.DELIBERATE_MADNESS not in subject.pc.gifts:
        raise RuleError(f"That takes the Gift {Gift.DELIBERATE_MADNESS.label}.")
    sheet = slots.fill(subject.pc, Skill.OBSERVATION, memory)
    return subject.but(sheet=sheet).after(SetMood(Mood.ENRAGED))
