"""What a campaign's own Gift costs and does. `gift_use` offers it beside the book's."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import assert_never

from rules.sixten.dice import Set
from rules.sixten.effects import CarryBonus, ChangePoints, Effect, MarkUsed
from rules.sixten.gifts import GiftMoment, HouseGift
from rules.sixten.house import applying
from rules.sixten.house.effect import EffectKind, HouseEffect
from rules.sixten.sheet import Pc, Sheet
from rules.sixten.thresholds import Threshold
from rules.wording import listed

PERFECT = Set(6, 10)


def is_earned(gift: HouseGift, successes: Sequence[Set], collisions: Sequence[Set]) -> bool:
    match gift.moment:
        case GiftMoment.AFTER_SUCCESS:
            return bool(successes)
        case GiftMoment.AFTER_SIX:
            return any(each.d6 == 6 for each in successes)
        case GiftMoment.AFTER_TEN:
            return any(each.d10 == 10 for each in successes)
        case GiftMoment.AFTER_PERFECT:
            return PERFECT in successes
        case GiftMoment.AFTER_COLLISION:
            return bool(collisions)
        case GiftMoment.BEFORE_ROLL | GiftMoment.ANY_TIME:
            return False
        case _:
            assert_never(gift.moment)


def _points(gift: HouseGift) -> dict[Threshold, int]:
    price = gift.price
    points = {Threshold.HP: price.hp, Threshold.SKEP: price.skep, Threshold.EQ: price.eq}
    return {threshold: number for threshold, number in points.items() if number}


def why_not(sheet: Pc, gift: HouseGift, has_target: bool) -> str:
    if gift.once_a_scene and gift.value in sheet.used:
        return "already used in this scene"
    if sheet.xp < gift.price.xp:
        return f"it costs {gift.price.xp} XP"
    for threshold, number in _points(gift).items():
        if sheet.thresholds[threshold].now < number:
            return f"it costs {number} {threshold.short}"
    if not gift.effects or _changes_the_pool(gift):
        return ""
    if not has_target and all(each.on_other for each in gift.effects):
        return "it needs a target"
    if all(_restores_nothing(sheet, each) for each in gift.effects):
        full = dict.fromkeys(each.threshold.short for each in gift.effects)
        return f"no {listed(full, 'or')} is missing"
    return ""


def _changes_the_pool(gift: HouseGift) -> bool:
    return gift.moment is GiftMoment.BEFORE_ROLL and bool(gift.dice.as_modifier)


def _restores_nothing(sheet: Pc, effect: HouseEffect) -> bool:
    is_gain = effect.kind is EffectKind.POINTS and effect.number > 0
    restores = is_gain or effect.kind is EffectKind.RESTORE
    track = sheet.thresholds[effect.threshold]
    return restores and not effect.on_other and track.now == track.most


def price_of(gift: HouseGift) -> tuple[Effect, ...]:
    """All of the price but its XP."""
    return tuple(ChangePoints(threshold, -number) for threshold, number in _points(gift).items())


def on_user(gift: HouseGift, dice: Random | None) -> tuple[Effect, ...]:
    effects = _made((each for each in gift.effects if not each.on_other), gift, dice)
    return (*effects, MarkUsed(gift.value)) if gift.once_a_scene else effects


def on_target(gift: HouseGift, target: Sheet, dice: Random | None) -> tuple[Effect, ...]:
    """A GMC never rolls, and so can carry no dice to a next roll."""
    written = [
        each
        for each in gift.effects
        if each.on_other and not (target.is_gmc and each.kind is EffectKind.NEXT_ROLL)
    ]
    return _made(written, gift, dice)


def _made(
    written: Iterable[HouseEffect], gift: HouseGift, dice: Random | None
) -> tuple[Effect, ...]:
    """With no dice it is a preview, which leaves out whatever takes a roll."""
    known = [each for each in written if dice or not each.die]
    return tuple(
        CarryBonus(each.bonus.but(gift=gift)) if isinstance(each, CarryBonus) else each
        for each in applying.effects_of(known, gift.label, dice or Random())
    )
