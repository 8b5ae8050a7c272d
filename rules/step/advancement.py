"""Spending XP, and taking it back."""

from typing import assert_never

from rules.errors import RuleError
from rules.state import State
from rules.step.rows import original
from rules.step.sheet import StepSheet
from rules.step.tables import Attribute, StepSkill, Tables

MAX_ATTRIBUTE = 6
MAX_SKILL = 5


class Advance(State, frozen=True):
    trait: StepSkill | Attribute
    rating: int  # the new one
    cost: int

    def __str__(self) -> str:
        return f"{self.name} {self.rating}"

    @property
    def name(self) -> str:
        match self.trait:
            case Attribute():
                return self.trait.label
            case StepSkill():
                return self.trait.name
            case _:
                assert_never(self.trait)

    @property
    def too_high(self) -> bool:
        match self.trait:
            case Attribute():
                return self.rating > MAX_ATTRIBUTE
            case StepSkill():
                return self.rating > MAX_SKILL
            case _:
                assert_never(self.trait)


def _rating(sheet: StepSheet, trait: StepSkill | Attribute) -> int:
    return sheet.attributes[trait] if isinstance(trait, Attribute) else sheet.rating(trait.name)


def _with_rating(sheet: StepSheet, trait: StepSkill | Attribute, rating: int) -> StepSheet:
    if isinstance(trait, Attribute):
        return sheet.but(attributes={**sheet.attributes, trait: rating})
    return sheet.with_rating(trait, rating)


def offers(sheet: StepSheet, tables: Tables) -> list[Advance]:
    def offer(trait: StepSkill | Attribute, times: int) -> Advance:
        rating = _rating(sheet, trait) + 1
        return Advance(trait, rating, times * rating)

    return [
        *(offer(each, tables.options.attribute_cost) for each in Attribute),
        *(offer(each, tables.options.skill_cost) for each in sheet.every_skill(tables)),
    ]


def buy(sheet: StepSheet, advance: Advance) -> StepSheet:
    if advance.too_high:
        raise RuleError(f"{advance.name} is as high as it goes.")
    if advance.cost > sheet.xp:
        raise RuleError(f"{advance} costs {advance.cost} XP, and you have {sheet.xp}.")
    return _with_rating(sheet, advance.trait, advance.rating).but(xp=sheet.xp - advance.cost)


def take_back(sheet: StepSheet, xp: int, advance: Advance | None) -> StepSheet:
    """An award of `xp`, or a purchase."""
    if advance is None:
        if xp > sheet.xp:
            raise RuleError("That XP has been spent. Take back a purchase first.")
        return sheet.but(xp=sheet.xp - xp)
    if isinstance(advance.trait, StepSkill) and (now := original(sheet.skills, advance.trait)):
        advance = advance.but(trait=StepSkill(now.name, now.attribute, id=now.id))
    if _rating(sheet, advance.trait) != advance.rating:
        raise RuleError(f"{advance.name} has changed since. Take back the later change first.")
    return _with_rating(sheet, advance.trait, advance.rating - 1).but(xp=sheet.xp + advance.cost)
