"""A GMC's abilities in the Step rules."""

from typing import Any

from rules.abilities import BaseAbility
from rules.state import LabelledEnum, State
from rules.step.tables import DamageType


class StepEffectKind(LabelledEnum):
    HEAL = "heal"
    WOUND = "wound"
    DAMAGE = "damage"
    DAMAGE_STEP = "damage_step"
    FIRE = "fire"
    CONDITION = "condition"
    END_CONDITION = "end_condition"
    HORROR = "horror"
    PAIN = "pain"

    @property
    def label(self) -> str:
        return {
            StepEffectKind.HEAL: "heals Wounds",
            StepEffectKind.WOUND: "takes Wounds",
            StepEffectKind.DAMAGE: "rolls Toughness against damage of",
            StepEffectKind.DAMAGE_STEP: "rolls Toughness against Step",
            StepEffectKind.FIRE: "rolls Toughness against a fire of Size",
            StepEffectKind.CONDITION: "gains the condition",
            StepEffectKind.END_CONDITION: "is rid of the condition",
            StepEffectKind.HORROR: "makes a Horror test at",
            StepEffectKind.PAIN: "makes a Pain test at",
        }[self]


class StepEffect(State, frozen=True, omit_defaults=True):
    """Each kind reads only its own fields."""

    kind: StepEffectKind
    number: int = 0
    harm: DamageType = DamageType.BLOWS
    name: str = ""  # of a condition
    for_the_scene: bool = False
    hours: int = 0  # its term, if it has one
    on_other: bool = False


class StepAbility(BaseAbility, frozen=True, kw_only=True):
    effects: tuple[StepEffect, ...] = ()

    def has_nothing_to_heal(self, sheet: Any) -> bool:
        kinds = {each.kind for each in self.effects}
        return kinds == {StepEffectKind.HEAL} and not self.effects_on_other and not sheet.wounds
