"""Everything that lasts about a character."""

from enum import auto
from typing import Self

from rules.errors import RuleError
from rules.sixten.dice import Pool
from rules.sixten.gifts import GIFTS, Gift
from rules.sixten.moods import BANS, Mood
from rules.sixten.skills import Category, Field, Skill, Stat
from rules.sixten.thresholds import Threshold, Track
from rules.state import Named, State

MAX_ARMOR = 3
STRONG_FEELING = 4  # Love and Hate have one tier below this rating, and another from it up


class Weapon(Named):
    NONE = auto()
    PLAIN = auto()
    GOOD = auto()
    LEGENDARY = auto()


WEAPON_DICE = {Weapon.GOOD: Pool(d6=1), Weapon.LEGENDARY: Pool(d10=1)}


class Gear(State, frozen=True):
    weapon: Weapon = Weapon.NONE
    weapon_name: str = ""
    sheathed: bool = False
    armor: int = 0

    @property
    def weapon_label(self) -> str:
        if self.weapon is Weapon.NONE:
            return "Unarmed"
        if not self.weapon_name:
            return f"{self.weapon.label} weapon"
        quality = "" if self.weapon is Weapon.PLAIN else f" ({self.weapon})"
        return self.weapon_name + quality


class Slot(State, frozen=True):
    """Free text, or a character with the name that was typed for her. Without text it is open."""

    text: str = ""
    character: int | None = None

    def holds(self, character: int, name: str) -> bool:
        if self.character is not None:
            return self.character == character
        return self.text.casefold() == name.casefold()


class Modifier(State, frozen=True):
    source: str
    dice: Pool


class Carried(State, frozen=True):
    """A bonus for the owner's very next roll in the scene, if that is of this Skill."""

    skill: Skill
    modifier: Modifier


class _Sheet(State, frozen=True, kw_only=True, tag_field="kind"):
    stats: dict[Stat, int]
    thresholds: dict[Threshold, Track]
    slots: dict[Skill, tuple[Slot, ...]] = {}
    gear: Gear = Gear()
    mood: Mood = Mood.BOLD
    next_mood: Mood | None = None  # forced when her next scene starts

    @property
    def hp(self) -> Track:
        return self.thresholds[Threshold.HP]

    @property
    def helpless(self) -> bool:
        return self.hp.now == 0

    def with_track(self, threshold: Threshold, track: Track) -> Self:
        return self.but(thresholds={**self.thresholds, threshold: track})

    def plus(self, threshold: Threshold, amount: int) -> Self:
        return self.with_track(threshold, self.thresholds[threshold].plus(amount))

    def with_slots(self, skill: Skill, slots: tuple[Slot, ...]) -> Self:
        return self.but(slots={**self.slots, skill: slots})


class Pc(_Sheet, frozen=True, kw_only=True, tag="sixten.pc"):
    skills: dict[Skill, int]
    categories: tuple[Category, ...] = ()
    gifts: tuple[Gift, ...] = ()
    lessons: tuple[Skill, ...] = ()  # Skills that collided, and rise when her next scene starts
    carried: tuple[Carried, ...] = ()

    def rating(self, skill: Skill) -> int:
        return self.skills[skill]

    def why_useless(self, gift: Gift) -> str:
        terms = GIFTS[gift]
        if terms.field and Category(terms.skill, terms.field) not in self.categories:
            return f"needs {terms.skill.label} ({terms.field.label})"
        if terms.costs_d6 and self.skills[terms.skill] < 2:
            return f"needs a d6 to spare, and {terms.skill.label} is only 1"
        return ""

    def fill_slot(self, skill: Skill, entry: Slot) -> Self:
        """Filling an open slot is free. A new love forces Rhapsodic at her next scene."""
        slots = list(self.slots.get(skill, ()))
        if BANS.get(self.mood) is skill:
            raise RuleError(f"Memory slots cannot be used while {self.mood.label}.", "text")
        if any(slot.text.casefold() == entry.text.casefold() for slot in slots):
            raise RuleError(f"{entry.text} already has one of those slots.", "text")
        if Slot() not in slots:
            raise RuleError(f"No {skill.label} slot is open.", "text")
        slots[slots.index(Slot())] = entry
        filled = self.with_slots(skill, tuple(slots))
        return filled.but(next_mood=Mood.RHAPSODIC) if skill is Skill.LOVE else filled


class Flaw(State, frozen=True):
    """A whole Skill, or one category of it."""

    skill: Skill
    field: Field | None = None

    def __str__(self) -> str:
        return f"{self.skill.label} ({self.field.label})" if self.field else self.skill.label


class Gmc(_Sheet, frozen=True, kw_only=True, tag="sixten.gmc"):
    """Her `stats` are her Traits: Deed, Feeling and Thought."""

    flaws: tuple[Flaw, ...] = ()
    situational_flaw: str = ""
    ratings: dict[Skill, int] = {}

    def rating(self, skill: Skill) -> int:
        """Her Love or Hate, which is her Feeling unless the GM rated it."""
        return self.ratings.get(skill, self.stats[Stat.COMPOSURE])


Sheet = Pc | Gmc
