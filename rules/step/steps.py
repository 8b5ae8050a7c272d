"""What a Step adds up to, and from what."""

from rules.errors import RuleError
from rules.state import State
from rules.step import wounds
from rules.step.dice import Dice, notation
from rules.step.sheet import StepSheet
from rules.step.tables import Attribute, DamageType, Tables, Weapon, find

MAX_STEP = 60

Part = tuple[str, int]


class Step(State, frozen=True):
    parts: tuple[Part, ...]
    number: int
    dice: Dice

    @classmethod
    def of(cls, tables: Tables, first: Part, *more: Part) -> "Step":
        parts = (first, *((source, steps) for source, steps in more if steps))
        number = max(0, min(MAX_STEP, sum(steps for _, steps in parts)))
        return cls(parts, number, tables.dice(number))

    def __str__(self) -> str:
        return f"Step {self.number} · {self.notation}" if self.dice else "Step 0"

    @property
    def notation(self) -> str:
        return notation(self.dice)


def hindrance(sheet: StepSheet, tables: Tables, attribute: Attribute) -> int:
    """What armor and shield take off the Attribute, which is never its last point."""
    sheet = sheet.equipped(tables)
    steps: int = sum(getattr(each, attribute, 0) for each in (sheet.armor, sheet.shield))
    return max(steps, 1 - sheet.attributes[attribute])


def penalties(sheet: StepSheet, tables: Tables) -> list[Part]:
    """They apply to every roll."""
    hurt = wounds.level_name(sheet.wounds, tables), wounds.penalty(sheet, tables)
    return [hurt, *((each.name, each.steps) for each in sheet.conditions)]


def step_for(
    sheet: StepSheet, tables: Tables, trait: str, *more: Part, attribute: Attribute | None = None
) -> Step:
    """`trait` names an Attribute, or a Skill, which can be paired with another `attribute`."""
    if trait.casefold() in list(Attribute):
        attribute = Attribute(trait.casefold())
        trained = []
    elif skill := find(sheet.every_skill(tables), trait):
        attribute = attribute or skill.attribute
        trained = [(skill.name, sheet.rating(trait))]
    else:
        raise RuleError(f"There is no Skill called “{trait[:40]}”.", "trait")
    return Step.of(
        tables,
        (attribute.label, sheet.attributes[attribute]),
        *trained,
        ("Heavy gear", hindrance(sheet, tables, attribute)),
        *penalties(sheet, tables),
        *more,
    )


def toughness(sheet: StepSheet, tables: Tables, harm: DamageType) -> Step:
    armor = sheet.equipped(tables).armor
    if armor and armor.stops(harm):
        return step_for(sheet, tables, Attribute.PHYSIQUE, (armor.name, armor.toughness))
    return step_for(sheet, tables, Attribute.PHYSIQUE)


def damage(sheet: StepSheet, tables: Tables, weapon: Weapon, *more: Part) -> Step:
    """A flat Step is the weapon's own doing, so the attacker's wounds do not lower it."""
    if weapon.flat:
        return Step.of(tables, (weapon.name, weapon.steps), *more)
    return step_for(sheet, tables, Attribute.PHYSIQUE, (weapon.name, weapon.steps), *more)
