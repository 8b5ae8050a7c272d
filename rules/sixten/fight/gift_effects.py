"""Paying for a Gift in a round, and what it does to its user and to the target."""

from random import Random
from typing import NamedTuple

from rules.sixten import gift_use
from rules.sixten.effects import Effect, EffectTarget
from rules.sixten.fight import declaring
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.gifts import AnyGift
from rules.sixten.sheet import Pc


class Affected(NamedTuple):
    fighter: Fighter  # as the effects leave them
    effects: tuple[Effect, ...]


def use(fight: Fight, fighter: Fighter, gift: AnyGift, dice: Random) -> list[Affected]:
    """The user first. A PC who is also the target is in the list twice."""
    trial = fighter.trial
    assert trial
    assert isinstance(fighter.sheet, Pc)
    paid = fighter.but(sheet=gift_use.pay_xp(fighter.sheet, gift))
    user = _affected(paid, gift_use.effects_of(gift, trial, dice))
    target = declaring.target_of(fight.with_fighter(user.fighter), fighter)
    if target is None or target.sheet.fate:
        return [user]
    effects = gift_use.effects_on_target(gift, target.sheet, dice)
    return [user, _affected(target, effects)] if effects else [user]


def _affected(fighter: Fighter, effects: tuple[Effect, ...]) -> Affected:
    subject = EffectTarget(fighter.sheet, fighter.visit).after(*effects)
    return Affected(fighter.but(sheet=subject.sheet, visit=subject.visit), effects)
