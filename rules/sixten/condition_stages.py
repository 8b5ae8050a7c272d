"""What each herb does when it is taken, and how a condition goes on to its next stage."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import assert_never

from rules.errors import RuleError
from rules.sixten.conditions import (
    DAY,
    FATES,
    HOUR,
    Condition,
    ConditionDuration,
    ConditionKind,
    MoodChange,
)
from rules.sixten.effects import (
    CarryBonus,
    ChangePoints,
    Effect,
    EffectTarget,
    GainCondition,
    Halve,
    LoseConditions,
    MarkUsed,
    Purge,
    Restore,
    SetMood,
    SetNextMood,
)
from rules.sixten.herbs import AnyHerb, Herb, HouseHerb
from rules.sixten.house.applying import effects_of
from rules.sixten.moods import Mood
from rules.sixten.purging import purged
from rules.sixten.sheet import Sheet
from rules.sixten.skills import Scope
from rules.sixten.thresholds import Threshold

Effects = tuple[Effect, ...]
StageEffects = Callable[[Sheet, Random], Effects]

DROWNING_DAMAGE = 5
# A dose that waits for a Medicine roll: taken from one's own pouch, or given by another.
READIED = {
    Herb.FEVER_REDUCER: (ConditionKind.FEVER_DOSE, ConditionKind.FEVER_REMEDY),
    Herb.BLOOD_CLEANSER: (ConditionKind.BLOOD_DOSE, ConditionKind.WOUND_REMEDY),
}


def gain(kind: ConditionKind, minutes: int = 0) -> GainCondition:
    return GainCondition(Condition(kind, minutes))


def why_not_take(herb: AnyHerb, sheet: Sheet) -> str:
    if herb is Herb.PAINKILLER and herb.value in sheet.used:
        return "A Painkiller works once a scene"
    if herb is Herb.PAINKILLER and sheet.hp.now == sheet.hp.most:
        return "No HP is missing"
    if herb is Herb.BLOOD_CLEANSER and any(map(sheet.has, READIED[Herb.BLOOD_CLEANSER])):
        return "A roll can use only one dose"
    return ""


def take(herb: AnyHerb, sheet: Sheet, dice: Random, given: bool = False) -> Effects:
    """`given` says that the dose comes from someone else."""
    if reason := why_not_take(herb, sheet):
        raise RuleError(f"{reason}.")
    if isinstance(herb, HouseHerb):
        return _take_house_herb(herb, sheet, dice)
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
            euphoria = Condition(ConditionKind.EUPHORIC, dice.randint(1, 6) * HOUR)
            return _kept_by(euphoria, sheet, SetMood(Mood.RHAPSODIC))
        case Herb.MUZZY_LEAVES:
            if sheet.has(ConditionKind.MUZZY):
                return LoseConditions((ConditionKind.MUZZY,)), *_sleep(sheet, dice)
            return ChangePoints(Threshold.SKEP, -dice.randint(1, 10)), gain(ConditionKind.MUZZY)
        case Herb.FEVER_REDUCER | Herb.BLOOD_CLEANSER:
            own, anothers = READIED[herb]
            return (gain(anothers if given else own),)
        case Herb.EMETIC:
            return (gain(ConditionKind.QUEASY),)
        case Herb.DEATH_TRANCE_POISON:
            return (gain(ConditionKind.SLIPPING),)
        case Herb.PAINKILLER:
            return ChangePoints(Threshold.HP, 1), MarkUsed(Herb.PAINKILLER.value)
        case Herb.SOPORIFIC:
            return (gain(ConditionKind.DROWSY),)
        case Herb.DESERT_STIMULANT:
            return (gain(ConditionKind.WIRED),)
        case Herb.HALLUCINOGEN:
            return (gain(ConditionKind.HALLUCINATING, HOUR),)
        case Herb.DEPRESSANT:
            gloom = Condition(ConditionKind.DOWNCAST)
            return _kept_by(gloom, sheet, SetMood(Mood.SULLEN), SetNextMood(Mood.SULLEN))
        case Herb.MAGIC_ROOT:
            return (gain(ConditionKind.SPIRIT_SIGHT),)
        case Herb.POISON:
            return (gain(ConditionKind.POISONED, HOUR),)
        case Herb.MOUNTAIN_STIMULANT:
            return gain(ConditionKind.KEEN), Halve(Threshold.EQ)
        case _:
            assert_never(herb)


def _kept_by(condition: Condition, sheet: Sheet, *effects: Effect) -> Effects:
    """A herb's effects, and last the condition that remembers what they do to the moods."""
    sober = purged(sheet)
    after = EffectTarget(sheet).after(*effects).sheet
    if any(map(_forces_a_mood, effects)):
        condition = condition.but(mood=MoodChange(sober.mood, after.mood))
    if after.next_mood and any(isinstance(each, SetNextMood) for each in effects):
        condition = condition.but(next_mood=MoodChange(sober.next_mood, after.next_mood))
    return *effects, GainCondition(condition)


def _forces_a_mood(effect: Effect) -> bool:
    if isinstance(effect, GainCondition):
        return effect.condition.terms.holds is not None
    return isinstance(effect, SetMood)


def _take_house_herb(herb: HouseHerb, sheet: Sheet, dice: Random) -> Effects:
    """With no term of its own, its condition lasts for as long as it has anything to show."""
    effects = tuple(
        _from_herb(herb, effect)
        for effect in effects_of(herb.effects, herb.name, dice)
        if not (sheet.is_gmc and isinstance(effect, CarryBonus))
    )
    at_work = Condition(
        ConditionKind.HOUSE_HERB, herb.minutes, name=herb.name, text=herb.text, herb=herb.id
    )
    if herb.minutes:
        return _kept_by(at_work, sheet, *effects)
    if any(isinstance(each, SetNextMood) for each in effects):
        return _kept_by(at_work.but(lasts=ConditionDuration.NEXT_SCENE), sheet, *effects)
    if herb.text or any(map(_forces_a_mood, effects)):
        return _kept_by(at_work.but(lasts=ConditionDuration.SCENE), sheet, *effects)
    return effects


def _from_herb(herb: HouseHerb, effect: Effect) -> Effect:
    """Whatever lingers is a condition that names the herb, so that an Emetic finds it."""
    if isinstance(effect, CarryBonus):
        bonus = Condition(
            ConditionKind.CUSTOM,
            dice=effect.bonus.modifier.dice,
            name=herb.name,
            scope=Scope(),
            lasts=ConditionDuration.ROLL,
        )
        return GainCondition(bonus.but(herb=herb.id))
    if isinstance(effect, GainCondition) and effect.condition.kind not in FATES:
        gained = effect.condition
        is_endless = not gained.minutes and gained.terms.lasts is ConditionDuration.ON
        minutes = herb.minutes if is_endless else gained.minutes
        return GainCondition(gained.but(herb=herb.id, minutes=minutes))
    return effect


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


def _come_down(sheet: Sheet, dice: Random) -> Effects:
    return _kept_by(Condition(ConditionKind.COMING_DOWN, HOUR), sheet, SetMood(Mood.SULLEN))


def _second_hour(sheet: Sheet) -> GainCondition:
    treated = any(each.treated for each in sheet.conditions)
    return gain(ConditionKind.TREATED if treated else ConditionKind.CRAMPING, HOUR)


def _first_hour(sheet: Sheet, dice: Random) -> Effects:
    return Halve(Threshold.HP), _second_hour(sheet)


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


_DROWN = _always(ChangePoints(Threshold.HP, -DROWNING_DAMAGE), gain(ConditionKind.DROWNING))
_VOMIT = _always(Purge(), gain(ConditionKind.PURGED, HOUR))
_THIRD_HOUR = gain(ConditionKind.FAILING, HOUR)

# Where a roll can resist, failing it leads to the first stage.
STAGES = {
    ConditionKind.ADRIFT: (ConditionStage("Two rounds pass, and a third", _DROWN),),
    ConditionKind.DROWNING: (ConditionStage("Another round passes", _DROWN),),
    ConditionKind.QUEASY: (ConditionStage("Vomit", _VOMIT),),
    ConditionKind.EUPHORIC: (ConditionStage("It wears off", _come_down),),
    ConditionKind.SLIPPING: (ConditionStage("Fall into the trance", _trance),),
    ConditionKind.FIGHTING_THE_TRANCE: (ConditionStage("Fall into the trance", _trance),),
    ConditionKind.DROWSY: (ConditionStage("Fall asleep", _sleep),),
    ConditionKind.WIRED: (
        ConditionStage("Be Enraged", _always(SetMood(Mood.ENRAGED))),
        ConditionStage("Lose half your Eq", _always(Halve(Threshold.EQ))),
    ),
    ConditionKind.HALLUCINATING: (ConditionStage("The hour passes", _come_back),),
    ConditionKind.POISONED: (ConditionStage("Suffer it", _first_hour),),
    ConditionKind.CRAMPING: (
        ConditionStage("The hour passes untreated", _always(Halve(Threshold.HP), _THIRD_HOUR)),
    ),
    ConditionKind.TREATED: (ConditionStage("The hour passes", _always(_THIRD_HOUR)),),
    ConditionKind.FAILING: (ConditionStage("The hour passes", _third_hour),),
    ConditionKind.OVERLOADED: (
        ConditionStage("Collapse", _always(gain(ConditionKind.SPENT, HOUR))),
    ),
}

# What always follows when the roll against a condition succeeds. `resisted` adds the rest.
RESISTED: dict[ConditionKind, Effects] = {
    ConditionKind.QUEASY: (LoseConditions((ConditionKind.QUEASY,)),),
    ConditionKind.SLIPPING: (LoseConditions((ConditionKind.SLIPPING,)),),
    ConditionKind.FIGHTING_THE_TRANCE: (),
    ConditionKind.DROWSY: (LoseConditions((ConditionKind.DROWSY,)),),
    ConditionKind.OVERLOADED: (LoseConditions((ConditionKind.OVERLOADED,), "bears the load"),),
    ConditionKind.POISONED: (LoseConditions((ConditionKind.POISONED,)),),
}


def resisted(kind: ConditionKind, sheet: Sheet, dice: Random | None) -> Effects:
    """With no dice it is a preview."""
    if kind is ConditionKind.POISONED:
        return *RESISTED[kind], _second_hour(sheet)
    if kind in (ConditionKind.SLIPPING, ConditionKind.FIGHTING_THE_TRANCE):
        fight = Condition(ConditionKind.FIGHTING_THE_TRANCE, DAY)
        if kind is fight.kind:
            fight = next(each for each in sheet.conditions if each.kind is kind)
        hours = 1 + dice.randint(1, 2) if dice else 0
        return *RESISTED[kind], GainCondition(fight.but(recurs=hours * HOUR, overdue=None))
    return RESISTED[kind]


def next_stage(kind: ConditionKind, place: int, sheet: Sheet, dice: Random) -> Effects:
    stages = STAGES.get(kind, ())
    if not sheet.has(kind) or place >= len(stages):
        raise RuleError(f"“{kind.label}” has gone on already.")
    return LoseConditions((kind,)), *stages[place].course(sheet, dice)
