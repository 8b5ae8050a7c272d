"""Everything that lasts about a character.

She carries a copy of each Skill and piece of gear. The campaign's row of that name overrules it,
and if that row is removed, the copy still serves.
"""

from typing import Self

from rules.errors import RuleError
from rules.state import LabelledEnum, State
from rules.step.tables import (
    UNARMED,
    Armor,
    Attribute,
    Shield,
    StepSkill,
    Tables,
    Weapon,
    find,
    required,
)

STUNNED, INCAPACITATED, DEAD = 1, 5, 6
ADULT = 2  # her Size
MAX_RATING = 30  # of anything that the GM sets by hand
MAX_MOVE = 99
MAX_CONDITIONS = MAX_ITEMS = 50


class Fate(LabelledEnum):
    DEAD = "dead"
    RETIRED = "retired"


class Training(State, frozen=True):
    name: str
    attribute: Attribute
    rating: int


class StepCondition(State, frozen=True):
    name: str
    steps: int = 0
    for_the_scene: bool = False
    fire: int = 0  # the Size of one that burns her each round


class StepSheet(State, frozen=True, kw_only=True, tag_field="kind", tag="step"):
    is_gmc: bool = False
    attributes: dict[Attribute, int]
    skills: tuple[Training, ...] = ()
    size: int = ADULT
    move: int = 10
    weapons: tuple[Weapon, ...] = ()
    armor: Armor | None = None
    shield: Shield | None = None
    items: tuple[str, ...] = ()
    wounds: int = 0
    reeling: int = 0  # how many ends of a round are left of the penalty for being Stunned
    rested: int = 0  # days towards dropping a level
    conditions: tuple[StepCondition, ...] = ()
    retired: bool = False
    xp: int = 0

    @property
    def fate(self) -> Fate | None:
        return Fate.DEAD if self.wounds >= DEAD else Fate.RETIRED if self.retired else None

    @property
    def helpless(self) -> bool:
        return self.wounds >= INCAPACITATED or self.retired

    def rating(self, skill: str) -> int:
        training = find(self.skills, skill)
        return training.rating if training else 0

    def with_rating(self, skill: StepSkill, rating: int) -> Self:
        others = (each for each in self.skills if not find([each], skill.name))
        own = [Training(skill.name, skill.attribute, rating)] if rating else []
        return self.but(skills=tuple(sorted([*others, *own], key=lambda each: each.name)))

    def with_condition(self, condition: StepCondition) -> Self:
        """One of the same name gives way to it."""
        others = self.without(condition.name).conditions
        if len(others) >= MAX_CONDITIONS:
            raise RuleError(f"A sheet holds at most {MAX_CONDITIONS} conditions.")
        return self.but(conditions=(*others, condition))

    def without(self, condition: str) -> Self:
        return self.but(conditions=tuple(c for c in self.conditions if not find([c], condition)))

    def with_item(self, item: str) -> Self:
        if len(self.items) >= MAX_ITEMS:
            raise RuleError(f"A sheet holds at most {MAX_ITEMS} items.", "name")
        return self.but(items=(*self.items, item))

    def every_skill(self, tables: Tables) -> list[StepSkill]:
        """The campaign's, and any that it has dropped since she learned them."""
        own = (each for each in self.skills if not find(tables.skills, each.name))
        return [*tables.skills, *(StepSkill(each.name, each.attribute) for each in own)]

    def equipped(self, tables: Tables) -> Self:
        """With her gear as the campaign's tables now have it."""
        return self.but(
            weapons=tuple(find(tables.weapons, each.name) or each for each in self.weapons),
            armor=self.armor and (find(tables.armor, self.armor.name) or self.armor),
            shield=self.shield and (find(tables.shields, self.shield.name) or self.shield),
        )

    def arms(self, tables: Tables) -> tuple[Weapon, ...]:
        """Her weapons, and then her bare hands."""
        return tuple(
            dict.fromkeys([*self.equipped(tables).weapons, required(tables.weapons, UNARMED)])
        )

    def fresh(self) -> Self:
        """Her figures and her gear, without what has happened to her."""
        return self.but(wounds=0, reeling=0, rested=0, conditions=(), retired=False)

    def restatted(self, figures: Self) -> Self:
        kept = ("wounds", "reeling", "rested", "conditions", "retired", "items")
        return figures.but(**{name: getattr(self, name) for name in kept})
