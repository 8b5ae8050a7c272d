"""A GMC's abilities in System 6-10."""

from typing import Any

from rules.abilities import BaseAbility
from rules.sixten.house.effect import EffectKind, HouseEffect


class Ability(BaseAbility, frozen=True, kw_only=True):
    effects: tuple[HouseEffect, ...] = ()

    def has_nothing_to_heal(self, sheet: Any) -> bool:
        def is_wasted(effect: HouseEffect) -> bool:
            gains = effect.kind is EffectKind.POINTS and effect.number > 0
            heals = gains or effect.kind is EffectKind.RESTORE
            track = sheet.thresholds[effect.threshold]
            return heals and not effect.on_other and track.now == track.most

        return bool(self.effects) and all(map(is_wasted, self.effects))
