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
            StepEffectKind.HEAL: "Heal this many Wounds",
            StepEffectKind.WOUND: "Take this many Wounds",
            StepEffectKind.DAMAGE: "This much damage, against Toughness",
            StepEffectKind.DAMAGE_STEP: "Damage at this Step, against Toughness",
            StepEffectKind.FIRE: "A fire of this Size, against Toughness",
            StepEffectKind.CONDITION: "Gain a condition of this many Steps",
            StepEffectKind.END_CONDITION: "End a condition",
            StepEffectKind.HORROR: "A Horror test at this difficulty",
            StepEffectKind.PAIN: "A Pain test at this difficulty",
        }[self]


class StepEffect(State, frozen=True, omit_defaults=True):
    """Each kind reads only its own fields."""

    kind: StepEffectKind
    number: int = 0
    harm: DamageType = DamageType.BLOWS
    name: str = ""  # of a condition
    for_the_scene: bool = False
    on_other: bool = False


class StepAbility(BaseAbility, frozen=True, kw_only=True):
    effects: tuple[StepEffect, ...] = ()
