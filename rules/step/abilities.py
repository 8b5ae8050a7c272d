"""A GMC's abilities in the Step rules."""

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
