"""Histrionics outside an encounter. It is settled as the blow lands, after any resistance."""

from msgspec import UNSET

from rules.sixten.effects import DealDamage, Effect, EffectTarget
from rules.sixten.sheet import Sheet
from rules.sixten.thresholds import Threshold


def speaker_in(effects: tuple[Effect, ...]) -> int | None:
    """Whoever offers to pay."""
    blows = (each for each in effects if isinstance(each, DealDamage))
    return next((blow.by.character for blow in blows if blow.histrionics), None)


def settled(
    effects: tuple[Effect, ...], listener: Sheet, speaker: Sheet | None
) -> tuple[tuple[Effect, ...], int]:
    """The effects, with Histrionics only where it takes a point more, and its price in Eq."""
    to_spend = speaker.thresholds[Threshold.EQ].now if speaker else 0
    landed: list[Effect] = []
    price = 0
    for effect in effects:
        if isinstance(effect, DealDamage) and effect.histrionics:
            subject = EffectTarget(listener).after(*landed)
            plain = effect.but(histrionics=UNSET)
            if price < to_spend and effect.on(subject) != plain.on(subject):
                price += 1
            else:
                effect = plain
        landed.append(effect)
    return tuple(landed), price
