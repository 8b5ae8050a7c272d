"""From what the GM wrote down to the effects that change a sheet."""

from collections.abc import Iterable
from random import Random
from typing import assert_never

from rules.sixten.conditions import Condition
from rules.sixten.effects import (
    CarryBonus,
    ChangePoints,
    Effect,
    GainCondition,
    Halve,
    LoseConditions,
    Restore,
    SetMood,
    SetNextMood,
)
from rules.sixten.house.effect import EffectKind, HouseEffect
from rules.sixten.sheet import CarriedBonus, Modifier
from rules.wording import signed


def effects_of(written: Iterable[HouseEffect], source: str, dice: Random) -> tuple[Effect, ...]:
    """`source` is the name of the Gift, herb or ability."""
    return tuple(_effect(_rolled(each, dice), source) for each in written)


def in_words(effect: HouseEffect) -> str:
    if effect.kind is EffectKind.POINTS and effect.die:
        return f"{signed(effect.number)}d{effect.die} {effect.threshold.short}"
    return str(_effect(effect, ""))


def _rolled(effect: HouseEffect, dice: Random) -> HouseEffect:
    if not effect.die:
        return effect
    total = sum(dice.randint(1, effect.die) for _ in range(abs(effect.number)))
    return effect.but(number=total if effect.number > 0 else -total, die=0)


def _effect(effect: HouseEffect, source: str) -> Effect:
    match effect.kind:
        case EffectKind.POINTS:
            return ChangePoints(effect.threshold, effect.number)
        case EffectKind.HALVE:
            return Halve(effect.threshold)
        case EffectKind.RESTORE:
            return Restore(effect.threshold)
        case EffectKind.MOOD:
            return SetMood(effect.mood)
        case EffectKind.NEXT_MOOD:
            return SetNextMood(effect.mood)
        case EffectKind.CONDITION:
            assert effect.condition
            return GainCondition(_with_usual_term(effect.condition))
        case EffectKind.END_CONDITION:
            assert effect.condition
            ended = effect.condition
            text = f"no longer {ended.terms.name}"
            if ended.house:
                return LoseConditions((), text, house=ended.house.id)
            return LoseConditions((ended.kind,), text)
        case EffectKind.NEXT_ROLL:
            return CarryBonus(CarriedBonus(None, Modifier(source, effect.dice)))
        case _:
            assert_never(effect.kind)


def _with_usual_term(condition: Condition) -> Condition:
    if condition.house and not (condition.minutes or condition.lasts):
        return condition.but(minutes=condition.house.minutes)
    return condition
