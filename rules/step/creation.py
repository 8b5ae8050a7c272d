"""Making a PC, and some ready-made ways to spend the points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.errors import RuleError
from rules.step.rows import R, look_up
from rules.step.sheet import StepSheet
from rules.step.tables import (
    DEFAULTS,
    DODGE,
    MELEE,
    RANGED,
    RUNNING,
    SHIELD,
    UNARMED,
    Attribute,
    Tables,
)
from rules.wording import counted

ATTRIBUTE_RANGE = (2, 5)
ORDINARY = 3
MOST_AT_FIRST = 3  # in one Skill


def points_left(sheet: StepSheet, tables: Tables) -> tuple[int, int]:
    """For Attributes, and for Skills."""
    return (
        tables.options.attribute_points - sum(sheet.attributes.values()),
        tables.options.skill_points - sum(each.rating for each in sheet.skills),
    )


def check(sheet: StepSheet, tables: Tables) -> None:
    lowest, highest = ATTRIBUTE_RANGE
    for attribute, rating in sheet.attributes.items():
        if not lowest <= rating <= highest:
            raise RuleError(f"{attribute.label} starts at {lowest} to {highest}.")
    for skill in sheet.skills:
        if skill.rating > MOST_AT_FIRST:
            raise RuleError(f"{skill.name} starts at {MOST_AT_FIRST} at most.")
    for left, what in zip(points_left(sheet, tables), ("Attribute", "Skill"), strict=True):
        if left:
            fault = "left to spend" if left > 0 else "too many"
            points = counted(abs(left), f"{what} point")
            raise RuleError(f"You have {points} {fault}.")


@dataclass(frozen=True)
class SheetPreset:
    attributes: tuple[int, int, int, int]
    skills: dict[str, int]
    gear: tuple[str, ...]

    def sheet(self, tables: Tables) -> StepSheet:
        """Under the campaign's names, and less whatever its tables do not have."""
        made = StepSheet(
            attributes=dict(zip(Attribute, self.attributes, strict=True)),
            move=tables.options.move,
            weapons=tuple(self._gear_in(tables.weapons, DEFAULTS.weapons)),
            armor=next(self._gear_in(tables.armor, DEFAULTS.armor), None),
            shield=next(self._gear_in(tables.shields, DEFAULTS.shields), None),
        )
        for name, rating in self.skills.items():
            if skill := look_up(tables.skills, name):
                made = made.with_rating(skill, rating)
        return made

    def _gear_in(self, rows: Sequence[R], defaults: Sequence[R]) -> Iterator[R]:
        names = (name for name in self.gear if look_up(defaults, name))
        return filter(None, (look_up(rows, name) for name in names))


BLANK = SheetPreset((ORDINARY,) * 4, {}, ())
PATTERNS = {
    "Soldier": SheetPreset(
        (3, 4, 4, 3),
        {MELEE: 3, SHIELD: 3, DODGE: 1, "Leadership": 2, "Notice": 1},
        ("Sword", "Chain", "Round shield"),
    ),
    "Archer": SheetPreset(
        (4, 5, 3, 2),
        {RANGED: 3, DODGE: 2, "Notice": 2, "Stealth": 2, MELEE: 1},
        ("Longbow", "Dagger", "Leather"),
    ),
    "Thief": SheetPreset(
        (5, 4, 2, 3),
        {"Stealth": 3, DODGE: 3, "Climbing": 2, MELEE: 2},
        ("Dagger", "Sling", "Leather"),
    ),
    "Brawler": SheetPreset(
        (3, 3, 5, 3),
        {MELEE: 3, UNARMED: 3, RUNNING: 2, "Swimming": 1, "Climbing": 1},
        ("Two-handed weapon", "Leather"),
    ),
    "Scholar": SheetPreset(
        (3, 3, 3, 5),
        {"Lore": 3, "Healing": 3, RANGED: 2, DODGE: 1, "Craft": 1},
        ("Crossbow", "Club"),
    ),
    "Envoy": SheetPreset(
        (4, 3, 2, 5),
        {"Persuade": 3, "Leadership": 2, DODGE: 2, MELEE: 2, SHIELD: 1},
        ("Spear", "Buckler", "Leather"),
    ),
}

# For extras and quick GMCs.
STOCK = {
    "rabble": SheetPreset((2, 2, 2, 2), {}, ("Club",)),
    "ruffian": SheetPreset((3, 3, 3, 2), {MELEE: 1}, ("Dagger",)),
    "archer": SheetPreset((3, 3, 3, 3), {RANGED: 2}, ("Bow", "Dagger", "Leather")),
    "soldier": SheetPreset(
        (3, 3, 3, 3), {MELEE: 2, SHIELD: 1}, ("Spear", "Leather", "Round shield")
    ),
    "veteran": SheetPreset(
        (3, 4, 4, 3), {MELEE: 3, SHIELD: 2, DODGE: 1}, ("Sword", "Chain", "Kite shield")
    ),
}
