"""Damage that nobody has to hit with: a fire, a falling stone, a fall or a trap."""

from random import Random
from typing import assert_never

from rules.state import LabelledEnum, State
from rules.step import dice, size
from rules.step.sheet import StepCondition
from rules.step.tables import DamageType, Tables


class Source(LabelledEnum):
    FIRE = "fire"
    STONE = "stone"
    AMOUNT = "amount"
    STEP = "step"

    @property
    def label(self) -> str:
        return {
            Source.FIRE: "A fire of Size",
            Source.STONE: "Falling stone of Size",
            Source.AMOUNT: "A fixed amount of",
            Source.STEP: "A damage Step of",
        }[self]


class Hazard(State, frozen=True):
    name: str
    damage: int
    harm: DamageType


def fire(of_size: int) -> Hazard:
    return Hazard(f"A fire of Size {of_size}", size.damage_of(of_size), DamageType.FIRE)


def burning(of_size: int) -> StepCondition:
    return StepCondition(f"In a fire of Size {of_size}", for_the_scene=True, fire=of_size)


def hazard(source: Source, number: int, harm: DamageType, tables: Tables, luck: Random) -> Hazard:
    """`harm` is for those whose source does not say."""
    match source:
        case Source.FIRE:
            return fire(number)
        case Source.STONE:
            return Hazard(
                f"Falling stone of Size {number}", size.damage_of(number), DamageType.BLOWS
            )
        case Source.STEP:
            damage = dice.roll(tables.dice(number), luck).total
            return Hazard(f"Damage at Step {number}", damage, harm)
        case Source.AMOUNT:
            return Hazard("Damage", number, harm)
        case _:
            assert_never(source)
