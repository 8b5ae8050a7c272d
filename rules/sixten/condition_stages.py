"""What each herb does when it is taken, and how a condition goes on to its next stage."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import assert_never

from rules.errors import RuleError
from rules.sixten.conditions import DAY, HOUR, TERMS, Condition, ConditionKind
from rules.sixten.effects import (
    ChangePoints,
    Effect,
    GainCondition,
    Halve,
    LoseConditions,
    MarkUsed,
    Restore,
    SetMood,
    SetNextMood,
)
from rules.sixten.herbs import Herb
from rules.sixten.moods import Mood
from rules.sixten.sheet import Sheet
from rules.sixten.thresholds import Threshold

Effects = tuple[Effect, ...]
StageEffects = Callable[[Sheet, Random], Effects]

DROWNING_DAMAGE = 5


def gain(kind: ConditionKind, minutes: int = 0) -> GainCondition:
    return GainCondition(Condition(kind, minutes))


def why_not_take(herb: Herb, sheet: Sheet) -> str:
    if herb is Herb.PAINKILLER and herb in sheet.used:
        return "A Painkiller works once a scene"
    if herb is Herb.PAINKILLER and sheet.hp.now == sheet.hp.most:
        return "No HP is missing"
    if herb is Herb.BLOOD_CLEANSER and sheet.has(ConditionKind.BLOOD_DOSE):
        return "A roll can use only one dose"
    return ""


def take(herb: Herb, sheet: Sheet, dice: Random) -> Effects:
    if reason := why_not_take(herb, sheet):
        raise RuleError(f"{reason}.")
    match herb:
        case Herb.SALAD | Herb.VALUABLE_SPICES | Herb.CHOW_WEED:
            return ()
        case Herb.MILD_INTOXICANT:
            if sheet.mood in (Mood.ENRAGED, Mood.SULLEN):
                return ()
            return (gain(ConditionKind.AMUSED, 4 + dice.randint(1, 6)),)
        case Herb.FALSE_INTOXICANT:
            doubt = ChangePoints(Threshold.SKEP, -dice.randint(1, 6))
            return doubt, gain(ConditionKind.DISORIENTED, dice.randint(1, 10) * HOUR)
        case Herb.STRONG_INTOXICANT:
            return SetMood(Mood.RHAPSODIC), gain(ConditionKind.EUPHORIC, dice.randint(1, 6) * HOUR)
        case Herb.MUZZY_LEAVES:
            if sheet.has(ConditionKind.MUZZY):
                return LoseConditions((ConditionKind.MUZZY,)), *_sleep(sheet, dice)
            return ChangePoints(Threshold.SKEP, -dice.randint(1, 10)), gain(ConditionKind.MUZZY)
        case Herb.FEVER_REDUCER:
            return (gain(ConditionKind.FEVER_DOSE),)
        case Herb.EMETIC:
            return (gain(ConditionKind.QUEASY),)
        case Herb.DEATH_TRANCE_POISON:
            return (gain(ConditionKind.SLIPPING),)
        case Herb.PAINKILLER:
            return ChangePoints(Threshold.HP, 1), MarkUsed(Herb.PAINKILLER.value)
        case Herb.BLOOD_CLEANSER:
            return (gain(ConditionKind.BLOOD_DOSE),)
        case Herb.SOPORIFIC:
            return (gain(ConditionKind.DROWSY),)
        case Herb.DESERT_STIMULANT:
            return (gain(ConditionKind.WIRED),)
        case Herb.HALLUCINOGEN:
            return (gain(ConditionKind.HALLUCINATING, HOUR),)
        case Herb.DEPRESSANT:
            return SetMood(Mood.SULLEN), SetNextMood(Mood.SULLEN)
        case Herb.MAGIC_ROOT:
            return (gain(ConditionKind.SPIRIT_SIGHT),)
        case Herb.POISON:
            return (gain(ConditionKind.POISONED, HOUR),)
        case Herb.MOUNTAIN_STIMULANT:
            return gain(ConditionKind.KEEN), Halve(Threshold.EQ)
        case _:
            assert_never(herb)


def _always(*effects: Effect) -> StageEffects:
    return lambda sheet, dice: effects


def _sleep(sheet: Sheet, dice: Random) -> Effects:
    return (gain(ConditionKind.ASLEEP, dice.randint(1, 6) * HOUR),)


def _trance(sheet: Sheet, dice: Random) -> Effects:
    return (gain(ConditionKind.DEATH_TRANCE, (10 + dice.randint(1, 10)) * HOUR),)


def _come_back(sheet: Sheet, dice: Random) -> Effects:
    if dice.randint(1, 6) <= 3:
        return Halve(Threshold.EQ), Restore(Threshold.SKEP), SetMood(Mood.SULLEN)
    return Halve(Threshold.SKEP), Restore(Threshold.EQ), SetMood(Mood.SMUG)


def _third_hour(sheet: Sheet, dice: Random) -> Effects:
    """Death is judged before HP stops at 0."""
    loss = dice.randint(1, 6)
    if loss > sheet.hp.now:
        return ChangePoints(Threshold.HP, -loss), gain(ConditionKind.DEAD)
    return (ChangePoints(Threshold.HP, -loss),)


@dataclass(frozen=True)
class ConditionStage:
    """A way on from a condition, which ends it."""

    label: str
    course: StageEffects


_PURGE = LoseConditions(
    tuple(kind for kind in ConditionKind if TERMS[kind].herbal), "rid of every other herb"
)
_DROWN = _always(ChangePoints(Threshold.HP, -DROWNING_DAMAGE), gain(ConditionKind.DROWNING))
_SECOND_HOUR = gain(ConditionKind.CRAMPING, HOUR)
_THIRD_HOUR = gain(ConditionKind.FAILING, HOUR)

# Where a roll can resist, failing it leads to the first stage.
STAGES = {
    ConditionKind.ADRIFT: (ConditionStage("Two rounds pass, and a third", _DROWN),),
    ConditionKind.DROWNING: (ConditionStage("Another round passes", _DROWN),),
    ConditionKind.QUEASY: (
        ConditionStage("Vomit", _always(_PURGE, gain(ConditionKind.PURGED, HOUR))),
    ),
    ConditionKind.EUPHORIC: (
        ConditionStage(
            "It wears off", _always(SetMood(Mood.SULLEN), gain(ConditionKind.COMING_DOWN, HOUR))
        ),
    ),
    ConditionKind.SLIPPING: (ConditionStage("Fall into the trance", _trance),),
    ConditionKind.FIGHTING_THE_TRANCE: (ConditionStage("Fall into the trance", _trance),),
    ConditionKind.DROWSY: (ConditionStage("Fall asleep", _sleep),),
    ConditionKind.WIRED: (
        ConditionStage("Be Enraged", _always(SetMood(Mood.ENRAGED))),
        ConditionStage("Lose half your Eq", _always(Halve(Threshold.EQ))),
    ),
    ConditionKind.HALLUCINATING: (ConditionStage("The hour passes", _come_back),),
    ConditionKind.POISONED: (
        ConditionStage("Suffer it", _always(Halve(Threshold.HP), _SECOND_HOUR)),
    ),
    ConditionKind.CRAMPING: (
        ConditionStage("The hour passes untreated", _always(Halve(Threshold.HP), _THIRD_HOUR)),
    ),
    ConditionKind.TREATED: (ConditionStage("The hour passes", _always(_THIRD_HOUR)),),
    ConditionKind.FAILING: (ConditionStage("The hour passes", _third_hour),),
}

# What follows when the roll against a condition succeeds.
RESISTED: dict[ConditionKind, Effects] = {
    ConditionKind.QUEASY: (LoseConditions((ConditionKind.QUEASY,)),),
    ConditionKind.SLIPPING: (
        LoseConditions((ConditionKind.SLIPPING,)),
        gain(ConditionKind.FIGHTING_THE_TRANCE, DAY),
    ),
    ConditionKind.FIGHTING_THE_TRANCE: (),
    ConditionKind.DROWSY: (LoseConditions((ConditionKind.DROWSY,)),),
    ConditionKind.POISONED: (LoseConditions((ConditionKind.POISONED,)), _SECOND_HOUR),
}


def next_stage(kind: ConditionKind, place: int, sheet: Sheet, dice: Random) -> Effects:
    stages = STAGES.get(kind, ())
    if not sheet.has(kind) or place >= len(stages):
        raise RuleError(f"“{kind.label}” has gone on already.")
    return LoseConditions((kind,)), *stages[place].course(sheet, dice)
