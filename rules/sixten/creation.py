"""Making a PC. A spread and a package are only ways of spending the same points."""

from random import Random

from rules.errors import RuleError
from rules.sixten import growth, slots
from rules.sixten.gifts import AnyGift, Gift
from rules.sixten.house.options import UNSET, Options
from rules.sixten.sheet import Pc, Slot
from rules.sixten.skills import FIELDS, MAX_SLOTS, Category, Skill, Stat, fields
from rules.sixten.thresholds import Threshold, Track
from rules.state import State

STAT_POINTS = 2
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
        raised = [(skill, rating) for skill, rating in self.skills.items() if rating > 1]
        return sorted(raised, key=lambda pair: pair[1], reverse=True)

    @property
    def has_spare_point(self) -> bool:
        return sum(self.skills.values()) < len(Skill) + SKILL_POINTS


def _spread(name: str, intuition: int, action: int, composure: int) -> Spread:
    return Spread(name, {Stat.ACTION: action, Stat.COMPOSURE: composure, Stat.INTUITION: intuition})


def _package(name: str, education: str, athletics: str, grace: str, **added: int) -> Package:
    """A specific Skill starts equal to its number of categories; any other at 1, plus `added`."""
    specific = {
        Skill.ATHLETICS: fields(athletics),
        Skill.GRACE: fields(grace),
        Skill.EDUCATION: fields(education),
    }
    ratings = {skill: 1 + added.get(skill.value, 0) for skill in Skill}
    categories = []
    for skill, owned in specific.items():
        ratings[skill] = len(owned)
        categories += [Category(skill, field) for field in owned]
    return Package(name, ratings, tuple(categories))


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


def _miscount(left: int, singular: str, plural: str) -> str:
    noun = singular if abs(left) == 1 else plural
    return f"{left} {noun} left" if left > 0 else f"{-left} {noun} too many"


class Build(State, frozen=True):
    """A PC in the making, legal or not."""

    stats: dict[Stat, int]
    skills: dict[Skill, int]
    categories: tuple[Category, ...] = ()
    gift: AnyGift | None = None
    entries: dict[Skill, tuple[Slot, ...]] = {}
    name: str = ""
    options: Options = UNSET

    @property
    def stat_points(self) -> int:
        """How many are left to spend."""
        return len(Stat) + STAT_POINTS - sum(self.stats.values())

    @property
    def skill_points(self) -> int:
        return len(Skill) + SKILL_POINTS - sum(self.skills.values())

    def picks_left(self, skill: Skill) -> int:
        return self.skills[skill] - sum(each.skill is skill for each in self.categories)

    @property
    def faults(self) -> dict[str, str]:
        """What keeps it from being legal, by the part at fault."""
        faults = {}
        if self.stat_points:
            faults["stats"] = _miscount(self.stat_points, "Stat point", "Stat points")
        if self.skill_points:
            faults["skills"] = _miscount(self.skill_points, "Skill point", "Skill points")
        for skill in FIELDS:
            if left := self.picks_left(skill):
                faults[f"{skill}_categories"] = _miscount(
                    left, f"{skill.label} category", f"{skill.label} categories"
                )
        if not all(1 <= rating <= MAX_STARTING_SKILL for rating in self.skills.values()):
            faults["skills"] = f"A Skill starts at 1 to {MAX_STARTING_SKILL}"
        if min(self.stats.values()) < 1:
            faults["stats"] = "A Stat starts at 1 or more"
        for skill, filled in self.entries.items():
            if len(filled) > self.skills[skill]:
                faults["slots"] = (
                    f"{skill.label} starts with only {self.skills[skill]} of its slots filled"
                )
            try:
                slots.check_all(filled, self.name)
            except RuleError as error:
                faults["slots"] = f"{skill.label}: {str(error).removesuffix('.')}"
        if not self.gift:
            faults["gift"] = "No Gift yet"
        return faults

    @property
    def outline(self) -> Pc:
        """The sheet so far."""
        thresholds = {}
        for threshold in Threshold:
            size = growth.starting_size(threshold, self.stats, self.skills)
            thresholds[threshold] = Track(size, size)
        held = {}
        for skill in MAX_SLOTS:
            filled = self.entries.get(skill, ())
            room = growth.starting_slots(skill, self.skills[skill], self.options)
            still_open = [Slot() for _ in range(room - len(filled))]
            held[skill] = (*filled, *still_open)
        return Pc(
            stats=self.stats,
            skills=self.skills,
            categories=self.categories,
            gifts=(self.gift,) if self.gift else (),
            thresholds=thresholds,
            slots=held,
        )

    def finish(self) -> Pc:
        if self.faults:
            raise RuleError(f"Not yet a legal character: {'; '.join(self.faults.values())}.")
        return self.outline


def from_chart(d6: int, d10: int) -> Build:
    """What the two dice, or two chosen rows, give. A Language or Craft has no subject yet."""
    package = PACKAGES[d10]
    return Build(SPREADS[d6].stats, package.skills, package.categories, gift_for(d6, d10))
