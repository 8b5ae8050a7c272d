"""A GMC's abilities in System 6-10."""

from rules.abilities import BaseAbility
from rules.sixten.house.effect import HouseEffect


class Ability(BaseAbility, frozen=True, kw_only=True):
    effects: tuple[HouseEffect, ...] = ()
