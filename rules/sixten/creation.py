"""Making a PC from a spread of Stats and a package of Skills."""

from collections.abc import Mapping, Sequence
from random import Random

from rules.errors import RuleError
from rules.sixten.gifts import Gift
from rules.sixten.sheet import Pc, Slot
from rules.sixten.skills import FIELDS, MAX_SLOTS, Category, Field, Skill, Stat, fields
from rules.sixten.thresholds import Threshold, Track
from rules.state import State

SKILL_POINTS = 9
MAX_STARTING_SKILL = 5


class Spread(State, frozen=True):
    name: str
    stats: dict[Stat, int]


class Package(State, frozen=True):
    name: str
    skills: dict[Skill, int]
    categories: tuple[Category, ...]

    @property
    def strengths(self) -> list[tuple[Skill, int]]:
        """The Skills above 1, best first."""
        return sorted(((s, n) for s, n in self.skills.items() if n > 1), key=lambda pair: -pair[1])

    @property
    def has_spare_point(self) -> bool:
        return sum(self.skills.values()) < len(Skill) + SKILL_POINTS


class Point(State, frozen=True):
    """A Skill point, with the category that it brings to a specific Skill."""

    skill: Skill
    field: Field | None = None


def _spread(name: str, intuition: int, action: int, composure: int) -> Spread:
    return Spread(name, {Stat.ACTION: action, Stat.COMPOSURE: composure, Stat.INTUITION: intuition})


def _package(name: str, education: str, athletics: str, grace: str, **added: int) -> Package:
    """A specific Skill starts equal to its number of categories; any other at 1, plus `added`."""
    specific = {
        Skill.ATHLETICS: fields(athletics),
        Skill.GRACE: fields(grace),
        Skill.EDUCATION: fields(education),
    }
    return Package(
        name,
        {s: len(specific[s]) if s in specific else 1 + added.get(s.value, 0) for s in Skill},
        tuple(Category(skill, field) for skill, owned in specific.items() for field in owned),
    )


SPREADS = {
    1: _spread("Clever", 3, 1, 1),
    2: _spread("Vigorous", 1, 3, 1),
    3: _spread("Charming", 1, 1, 3),
    4: _spread("Unusual", 2, 2, 1),
    5: _spread("Decisive", 1, 2, 2),
    6: _spread("Cunning", 2, 1, 2),
}

# fmt: off
PACKAGES = {
    1: _package("Learner", "geography craft repair", "swim", "dodge archery",
                reason=2, observation=2, persuasion=1, love=1),
    2: _package("Warrior", "sailing", "run lift stamina", "archery climb ride",
                observation=1, battle=4),
    3: _package("Dreamer", "astronomy legendry", "stamina", "dance",
                reason=1, observation=2, persuasion=3, love=2),
    4: _package("Hunter", "repair", "stamina", "archery balance climb dodge stealth",
                observation=4, hate=1),
    5: _package("Follower", "language repair", "swim stamina", "stealth archery",
                reason=1, observation=1, battle=1, persuasion=1, love=1, hate=1),
    6: _package("Destroyer", "language", "run throw jump stamina", "archery",
                battle=4, hate=2),
    7: _package("Gadabout", "performance", "preen", "dodge dance stealth",
                observation=1, persuasion=2, love=2, hate=1),
    8: _package("Daredevil", "legendry", "dodge pummel preen stamina swim",
                "archery catch climb balance ride", observation=1),
    9: _package("Schemer", "herbalism", "stamina", "stealth",
                reason=2, observation=2, battle=1, persuasion=1, hate=2),
    10: _package("Genius", "astronomy geography herbalism legendry medicine", "stamina", "archery",
                 reason=4, observation=1),
}
# fmt: on


def roll_origins(dice: Random) -> tuple[int, int]:
    """The d6 for the spread, and the d10 for the package."""
    return dice.randint(1, 6), dice.randint(1, 10)


def gift_for(d6: int, d10: int) -> Gift:
    return list(Gift)[d6 + d10 - 2]


def spare_points(package: Package) -> list[Point]:
    """Where the point can go that the package leaves unspent."""
    if not package.has_spare_point:
        return []
    return [
        Point(skill, field)
        for skill in Skill
        if package.skills[skill] < MAX_STARTING_SKILL
        for field in FIELDS.get(skill, (None,))
        if field is None or Category(skill, field) not in package.categories
    ]


def outline(spread: Spread, package: Package) -> Pc:
    """The numbers that a spread and a package give, before any choice."""
    sizes = {t: 5 * spread.stats[t.skill.stat] + package.skills[t.skill] for t in Threshold}
    return Pc(
        stats=spread.stats,
        skills=package.skills,
        categories=package.categories,
        thresholds={threshold: Track(size, size) for threshold, size in sizes.items()},
        slots={skill: (Slot(),) * package.skills[skill] for skill in MAX_SLOTS},
    )


def make_pc(
    spread: Spread,
    package: Package,
    gift: Gift,
    spare: Point | None = None,
    subjects: Mapping[Field, str] | None = None,
    entries: Mapping[Skill, Sequence[Slot]] | None = None,
) -> Pc:
    package = _with_point(package, spare)
    sheet = outline(spread, package).but(
        gifts=(gift,),
        categories=tuple(_with_subject(each, subjects or {}) for each in package.categories),
    )
    for skill, filled in (entries or {}).items():
        slots = sheet.slots[skill]
        if len(filled) > len(slots):
            raise RuleError(f"{skill.label} starts with only {len(slots)} slots.")
        sheet = sheet.with_slots(skill, (*filled, *slots[len(filled) :]))
    return sheet


def _with_point(package: Package, point: Point | None) -> Package:
    if point is None:
        if package.has_spare_point:
            raise RuleError(f"The {package.name} has one Skill point left to place.", "spare")
        return package
    if point not in spare_points(package):
        raise RuleError(f"The {package.name} cannot take that Skill point.", "spare")
    added = (Category(point.skill, point.field),) if point.field else ()
    return package.but(
        skills={**package.skills, point.skill: package.skills[point.skill] + 1},
        categories=package.categories + added,
    )


def _with_subject(category: Category, subjects: Mapping[Field, str]) -> Category:
    if not category.field.takes_subject:
        return category
    if not subjects.get(category.field):
        raise RuleError(f"Say which {category.field.label} it is.", category.field.value)
    return category.but(subject=subjects[category.field])
