"""Everything that lasts about a character.

A sheet has a copy of each Skill and piece of gear. The campaign's row with that id overrules it,
and if that row is removed, the copy still serves.
"""

from typing import Self

from msgspec import UNSET, UnsetType

from rules.errors import RuleError
from rules.state import LabelledEnum, State
from rules.step.abilities import StepAbility
from rules.step.rows import Row, latest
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

# Numbers of Wounds.
STUNNED = 1
INCAPACITATED = 5
DEAD = 6

ADULT = 2  # a Size
MAX_RATING = 30  # of anything that the GM sets by hand
MAX_MOVE = 99
MAX_CONDITIONS = 50
MAX_ITEMS = 50


class Fate(LabelledEnum):
    DEAD = "dead"
    RETIRED = "retired"


class Training(Row, frozen=True):
    name: str
    attribute: Attribute
    rating: int


class StepCondition(State, frozen=True):
    name: str
    steps: int = 0
    for_the_scene: bool = False
    fire: int = 0  # the Size of one that burns the character each round
    # For its player and the GM. Unset is not stored, so undo still recognises an older sheet.
    secret: bool | UnsetType = UNSET
    minutes: int | UnsetType = UNSET  # what is left of its term, if it has one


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
    abilities: tuple[StepAbility, ...] = ()  # of a GMC
    rested_minutes: int = 0  # towards the next day of `rested`
    silver: int | UnsetType = UNSET  # unset is not stored, so an older sheet stays as it was

    @property
    def fate(self) -> Fate | None:
        if self.wounds >= DEAD:
            return Fate.DEAD
        return Fate.RETIRED if self.retired else None

    @property
    def helpless(self) -> bool:
        return self.wounds >= INCAPACITATED or self.retired

    def rating(self, skill: str) -> int:
        training = find(self.skills, skill)
        return training.rating if training else 0

    def with_rating(self, skill: StepSkill, rating: int) -> Self:
        skills = [each for each in self.skills if each.name.casefold() != skill.name.casefold()]
        if rating:
            skills.append(Training(skill.name, skill.attribute, rating, id=skill.id))
        return self.but(skills=tuple(sorted(skills, key=lambda each: each.name)))

    def with_condition(self, condition: StepCondition) -> Self:
        """One of the same name gives way to it."""
        others = self.without(condition.name).conditions
        if len(others) >= MAX_CONDITIONS:
            raise RuleError(f"A sheet holds at most {MAX_CONDITIONS} conditions.")
        return self.but(conditions=(*others, condition))

    def without(self, condition: str) -> Self:
        others = [each for each in self.conditions if each.name.casefold() != condition.casefold()]
        return self.but(conditions=tuple(others))

    def with_item(self, item: str) -> Self:
        if len(self.items) >= MAX_ITEMS:
            raise RuleError(f"A sheet holds at most {MAX_ITEMS} items.", "name")
        return self.but(items=(*self.items, item))

    def every_skill(self, tables: Tables) -> list[StepSkill]:
        """The campaign's, and any that it has dropped since the character learned them."""
        own = (each for each in self.skills if not find(tables.skills, each.name))
        return [*tables.skills, *(StepSkill(each.name, each.attribute, id=each.id) for each in own)]

    def equipped(self, tables: Tables) -> Self:
        """With the gear as the campaign's tables now have it."""
        return self.but(
            weapons=tuple(dict.fromkeys(latest(tables.weapons, each) for each in self.weapons)),
            armor=latest(tables.armor, self.armor) if self.armor else None,
            shield=latest(tables.shields, self.shield) if self.shield else None,
        )

    def arms(self, tables: Tables) -> tuple[Weapon, ...]:
        """The character's weapons, and then bare hands."""
        return tuple(
            dict.fromkeys([*self.equipped(tables).weapons, required(tables.weapons, UNARMED)])
        )

    def fresh(self) -> Self:
        """The figures and the gear, without what has happened to the character."""
        return self.but(
            wounds=0, reeling=0, rested=0, rested_minutes=0, conditions=(), retired=False
        )

    def restatted(self, figures: Self) -> Self:
        kept = ("wounds", "reeling", "rested", "rested_minutes", "conditions", "retired", "items")
        return figures.but(silver=self.silver, **{name: getattr(self, name) for name in kept})
