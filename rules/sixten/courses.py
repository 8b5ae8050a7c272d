"""What each herb does when it is taken, and how a condition goes on to its next stage."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import assert_never

from rules.errors import RuleError
from rules.sixten.conditions import DAY, HOUR, TERMS, Condition, Kind
from rules.sixten.effects import (
    BeMood,
    Effect,
    Gain,
    Halve,
    Lose,
    NextMood,
    Points,
    Restore,
    UseUp,
)
from rules.sixten.herbs import Herb
from rules.sixten.moods import Mood
from rules.sixten.sheet import Sheet
from rules.sixten.thresholds import Threshold

Effects = tuple[Effect, ...]
Course = Callable[[Sheet, Random], Effects]

DROWNING_DAMAGE = 5


def gain(kind: Kind, minutes: int = 0) -> Gain:
    return Gain(Condition(kind, minutes))


def why_not_take(herb: Herb, sheet: Sheet) -> str:
    if herb is Herb.PAINKILLER and herb in sheet.used:
        return "A Painkiller works once a scene"
    if herb is Herb.PAINKILLER and sheet.hp.now == sheet.hp.most:
        return "No HP is missing"
    if herb is Herb.BLOOD_CLEANSER and sheet.has(Kind.BLOOD_DOSE):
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
            return (gain(Kind.AMUSED, 4 + dice.randint(1, 6)),)
        case Herb.FALSE_INTOXICANT:
            doubt = Points(Threshold.SKEP, -dice.randint(1, 6))
            return doubt, gain(Kind.DISORIENTED, dice.randint(1, 10) * HOUR)
        case Herb.STRONG_INTOXICANT:
            return BeMood(Mood.RHAPSODIC), gain(Kind.EUPHORIC, dice.randint(1, 6) * HOUR)
        case Herb.MUZZY_LEAVES:
            if sheet.has(Kind.MUZZY):
                return Lose((Kind.MUZZY,)), *_sleep(sheet, dice)
            return Points(Threshold.SKEP, -dice.randint(1, 10)), gain(Kind.MUZZY)
        case Herb.FEVER_REDUCER:
            return (gain(Kind.FEVER_DOSE),)
        case Herb.EMETIC:
            return (gain(Kind.QUEASY),)
        case Herb.DEATH_TRANCE_POISON:
            return (gain(Kind.SLIPPING),)
        case Herb.PAINKILLER:
            return Points(Threshold.HP, 1), UseUp(Herb.PAINKILLER.value)
        case Herb.BLOOD_CLEANSER:
            return (gain(Kind.BLOOD_DOSE),)
        case Herb.SOPORIFIC:
            return (gain(Kind.DROWSY),)
        case Herb.DESERT_STIMULANT:
            return (gain(Kind.WIRED),)
        case Herb.HALLUCINOGEN:
            return (gain(Kind.HALLUCINATING, HOUR),)
        case Herb.DEPRESSANT:
            return BeMood(Mood.SULLEN), NextMood(Mood.SULLEN)
        case Herb.MAGIC_ROOT:
            return (gain(Kind.SPIRIT_SIGHT),)
        case Herb.POISON:
            return (gain(Kind.POISONED, HOUR),)
        case Herb.MOUNTAIN_STIMULANT:
            return gain(Kind.KEEN), Halve(Threshold.EQ)
        case _:
            assert_never(herb)


def _always(*effects: Effect) -> Course:
    return lambda sheet, dice: effects


def _sleep(sheet: Sheet, dice: Random) -> Effects:
    return (gain(Kind.ASLEEP, dice.randint(1, 6) * HOUR),)


def _trance(sheet: Sheet, dice: Random) -> Effects:
    return (gain(Kind.DEATH_TRANCE, (10 + dice.randint(1, 10)) * HOUR),)


def _come_back(sheet: Sheet, dice: Random) -> Effects:
    if dice.randint(1, 6) <= 3:
        return Halve(Threshold.EQ), Restore(Threshold.SKEP), BeMood(Mood.SULLEN)
    return Halve(Threshold.SKEP), Restore(Threshold.EQ), BeMood(Mood.SMUG)


def _third_hour(sheet: Sheet, dice: Random) -> Effects:
    """Death is judged before HP stops at 0."""
    loss = dice.randint(1, 6)
    if loss > sheet.hp.now:
        return Points(Threshold.HP, -loss), gain(Kind.DEAD)
    return (Points(Threshold.HP, -loss),)


@dataclass(frozen=True)
class Stage:
    """A way on from a condition, which ends it."""

    label: str
    course: Course


_PURGE = Lose(tuple(kind for kind in Kind if TERMS[kind].herbal), "rid of every other herb")
_DROWN = _always(Points(Threshold.HP, -DROWNING_DAMAGE), gain(Kind.DROWNING))
_SECOND_HOUR = gain(Kind.CRAMPING, HOUR)
_THIRD_HOUR = gain(Kind.FAILING, HOUR)

# Where a roll can resist, failing it leads to the first stage.
STAGES = {
    Kind.ADRIFT: (Stage("Two rounds pass, and a third", _DROWN),),
    Kind.DROWNING: (Stage("Another round passes", _DROWN),),
    Kind.QUEASY: (Stage("Vomit", _always(_PURGE, gain(Kind.PURGED, HOUR))),),
    Kind.EUPHORIC: (
        Stage("It wears off", _always(BeMood(Mood.SULLEN), gain(Kind.COMING_DOWN, HOUR))),
    ),
    Kind.SLIPPING: (Stage("Fall into the trance", _trance),),
    Kind.FIGHTING_THE_TRANCE: (Stage("Fall into the trance", _trance),),
    Kind.DROWSY: (Stage("Fall asleep", _sleep),),
    Kind.WIRED: (
        Stage("Be Enraged", _always(BeMood(Mood.ENRAGED))),
        Stage("Lose half your Eq", _always(Halve(Threshold.EQ))),
    ),
    Kind.HALLUCINATING: (Stage("The hour passes", _come_back),),
    Kind.POISONED: (Stage("Suffer it", _always(Halve(Threshold.HP), _SECOND_HOUR)),),
    Kind.CRAMPING: (Stage("The hour passes untreated", _always(Halve(Threshold.HP), _THIRD_HOUR)),),
    Kind.TREATED: (Stage("The hour passes", _always(_THIRD_HOUR)),),
    Kind.FAILING: (Stage("The hour passes", _third_hour),),
}

# What follows when the roll against a condition succeeds.
RESISTED: dict[Kind, Effects] = {
    Kind.QUEASY: (Lose((Kind.QUEASY,)),),
    Kind.SLIPPING: (Lose((Kind.SLIPPING,)), gain(Kind.FIGHTING_THE_TRANCE, DAY)),
    Kind.FIGHTING_THE_TRANCE: (),
    Kind.DROWSY: (Lose((Kind.DROWSY,)),),
    Kind.POISONED: (Lose((Kind.POISONED,)), _SECOND_HOUR),
}


def next_stage(kind: Kind, place: int, sheet: Sheet, dice: Random) -> Effects:
    stages = STAGES.get(kind, ())
    if not sheet.has(kind) or place >= len(stages):
        raise RuleError(f"“{kind.label}” has gone on already.")
    return Lose((kind,)), *stages[place].course(sheet, dice)
