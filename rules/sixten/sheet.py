"""Everything that lasts about a character."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Self

import msgspec

from rules.sixten.abilities import Ability
from rules.sixten.conditions import FATES, Condition, ConditionKind
from rules.sixten.dice import Pool
from rules.sixten.gifts import GIFTS, AnyGift, HouseGift
from rules.sixten.herbs import Herb, HerbStock
from rules.sixten.house.options import UNSET, Options
from rules.sixten.moods import Mood
from rules.sixten.skills import (
    AnyCategoryKind,
    Category,
    CategoryKind,
    HouseCategory,
    RollSpec,
    Scope,
    Skill,
    Stat,
)
from rules.sixten.thresholds import Threshold, Track
from rules.state import CharacterId, LabelledEnum, NoteId, State

MAX_ARMOR = 3
MAX_MISSILES = 40
BARE_HANDS = 3  # the most that a fist, or a coarse missile, can do
STRONG_FEELING = 4  # Love and Hate have one tier below this rating, and another from it up


class WeaponQuality(LabelledEnum):
    NONE = "none"
    PLAIN = "plain"
    GOOD = "good"
    LEGENDARY = "legendary"


WEAPON_DICE = {WeaponQuality.GOOD: Pool(d6=1), WeaponQuality.LEGENDARY: Pool(d10=1)}


def force(d6: int, armed: bool) -> int:
    return d6 if armed else min(d6, BARE_HANDS)


class Gear(State, frozen=True):
    weapon: WeaponQuality = WeaponQuality.NONE
    weapon_name: str = ""
    sheathed: bool = False
    armor: int = 0
    small: int = 0  # the percentage that an unusually small body takes off Lift
    missiles: int = 0  # knives, hatchets and the like, carried to be thrown

    @property
    def weapon_label(self) -> str:
        if self.weapon is WeaponQuality.NONE:
            return "Unarmed"
        if not self.weapon_name:
            return f"{self.weapon.label} weapon"
        quality = "" if self.weapon is WeaponQuality.PLAIN else f" ({self.weapon})"
        return self.weapon_name + quality


class Slot(State, frozen=True):
    """Free text, or a character or a note with the name that it had. Without text it is open."""

    text: str = ""
    character: CharacterId | None = None
    reason: str = ""
    known: bool = False  # whether the table knows of it and, of a hate, whether the hated does
    note: NoteId | msgspec.UnsetType = msgspec.UNSET  # in a memory slot. Unset, it is not stored

    @property
    def is_only_text(self) -> bool:
        return self.character is None and not self.note

    def holds(self, character: int | None, name: str) -> bool:
        """Someone in disguise has no id, and is known only by the alias."""
        if self.character is not None and character is not None:
            return self.character == character
        return as_typed(self.text) == as_typed(name)


@lru_cache(maxsize=2000)
def as_typed(name: str) -> str:
    """A phone writes a curly apostrophe where a laptop writes a straight one."""
    return name.casefold().replace("’", "'")


class Modifier(State, frozen=True, omit_defaults=True):
    source: str
    dice: Pool
    secret: bool = False  # its source is not for the table


class CarriedBonus(State, frozen=True, omit_defaults=True):
    """A bonus for the owner's very next roll in the scene, if that is like this one."""

    like: RollSpec | None
    modifier: Modifier
    gift: HouseGift | None = None  # that it came from

    @property
    def named(self) -> Modifier:
        """Under the name that its Gift has now."""
        return self.modifier.but(source=self.gift.label) if self.gift else self.modifier

    def __str__(self) -> str:
        text = f"{self.modifier.dice.as_modifier} on the very next roll"
        if not self.like:
            return text
        if self.like.stand_in:
            return f"{text}, if {self.like.stand_in.label} stands in for {self.like.skill.label}"
        return f"{text}, if it is {self.like.skill.label}"

    def fits(self, trial: RollSpec) -> bool:
        if trial.counts_as is None:
            return self.like is None
        return self.like in (None, RollSpec(trial.skill, stand_in=trial.stand_in))


class Item(State, frozen=True):
    name: str
    dice: Pool = Pool()
    scope: Scope | None = None

    def __str__(self) -> str:
        bonus = self.dice.as_modifier
        return f"{self.name} ({bonus} to {self.scope})" if self.scope and bonus else self.name

    @property
    def is_weapon(self) -> bool:
        """Whether it can be taken in hand, with the quality that its dice stand for."""
        has_a_quality = self.dice in (Pool(), *WEAPON_DICE.values())
        return self.scope == Scope(skill=Skill.BATTLE) and has_a_quality


# What an item can be good for. The keys are stored with a Craft roll, so they are made from values.
PURPOSES = {
    **{skill.value.title(): Scope(skill=skill) for skill in Skill},
    **{field.value.title(): Scope(field=field) for field in CategoryKind},
}


def purposes(house: Iterable[HouseCategory]) -> dict[str, Scope]:
    """The book's, and each of these categories under its id."""
    return PURPOSES | {field.value: Scope(field=field) for field in house}


class _Sheet(State, frozen=True, kw_only=True, tag_field="kind"):
    stats: dict[Stat, int]
    thresholds: dict[Threshold, Track]
    slots: dict[Skill, tuple[Slot, ...]] = {}
    gear: Gear = Gear()
    mood: Mood = Mood.BOLD
    next_mood: Mood | None = None  # forced when the character's next scene starts
    conditions: tuple[Condition, ...] = ()
    used: tuple[str, ...] = ()  # what works once a scene, and has in this one

    @property
    def is_gmc(self) -> bool:
        return isinstance(self, Gmc)

    def rating(self, skill: Skill) -> int:
        raise NotImplementedError

    def tier(self, skill: Skill) -> int:
        return 2 if self.rating(skill) >= STRONG_FEELING else 1

    def slot_of(self, skill: Skill, character: int | None, name: str) -> Slot | None:
        for slot in self.slots.get(skill, ()):
            if slot.holds(character, name):
                return slot
        return None

    def feels(self, skill: Skill, character: int | None, name: str) -> int:
        """The tier of this character's Love or Hate for someone, or 0."""
        return self.tier(skill) if self.slot_of(skill, character, name) else 0

    def has(self, kind: ConditionKind) -> bool:
        return any(condition.kind is kind for condition in self.conditions)

    def has_in_secret(self, kind: ConditionKind | None) -> bool:
        return any(condition.kind is kind and condition.secret for condition in self.conditions)

    def without(self, ends: Callable[[Condition], bool]) -> Self:
        return self.but(conditions=tuple(each for each in self.conditions if not ends(each)))

    def wounded(self, damage: int, love: int = 0) -> Self:
        """`love` is the tier of the victim's Love for whoever dealt it."""
        sheet = self.plus(Threshold.HP, -damage)
        if love > 0:
            sheet = sheet.plus(Threshold.EQ, -1)
        if love > 1:
            sheet = sheet.plus(Threshold.SKEP, -1)
        return sheet

    @property
    def hp(self) -> Track:
        return self.thresholds[Threshold.HP]

    @property
    def fate(self) -> ConditionKind | None:
        """Dead or retired, if the character's story is over."""
        for condition in self.conditions:
            if condition.kind in FATES:
                return condition.kind
        return None

    @property
    def helpless(self) -> bool:
        return self.hp.now == 0 or bool(self.conditions and self.fate)

    def with_track(self, threshold: Threshold, track: Track) -> Self:
        return self.but(thresholds={**self.thresholds, threshold: track})

    def plus(self, threshold: Threshold, amount: int) -> Self:
        return self.with_track(threshold, self.thresholds[threshold].plus(amount))

    def with_slots(self, skill: Skill, slots: tuple[Slot, ...]) -> Self:
        return self.but(slots={**self.slots, skill: slots})


class Pc(_Sheet, frozen=True, kw_only=True, tag="sixten.pc"):
    skills: dict[Skill, int]
    categories: tuple[Category, ...] = ()
    gifts: tuple[AnyGift, ...] = ()
    lessons: tuple[Skill, ...] = ()  # Skills that collided, and rise when the next scene starts
    carried: tuple[CarriedBonus, ...] = ()
    xp: int = 0
    rest: int = 0  # points earned by sleep, and not yet placed
    items: tuple[Item, ...] = ()
    herbs: dict[Herb, int] = {}
    shells: int = 0
    house_herbs: tuple[HerbStock, ...] = ()
    mistaken: int = 0  # how many doses of its Strong Intoxicant are False, unknown to the player
    meals: int = 0  # thin ones, besides the herbs that are food
    load: int = 0  # pounds carried

    def rating(self, skill: Skill) -> int:
        return self.skills[skill]

    def owns(self, skill: Skill, field: AnyCategoryKind) -> bool:
        """Whether the PC has this category, in any subject."""
        return any(
            each.skill is skill and each.field.value == field.value for each in self.categories
        )

    def why_useless(self, gift: AnyGift) -> str:
        if isinstance(gift, HouseGift):
            return self._why_useless(gift.skill, gift.field, gift.dice)
        terms = GIFTS[gift]
        return self._why_useless(terms.skill, terms.field, Pool(d6=-1 if terms.costs_d6 else 0))

    def _why_useless(self, skill: Skill, field: AnyCategoryKind | None, dice: Pool) -> str:
        if field and not self.owns(skill, field):
            return f"needs {skill.label} ({field.label})"
        halves = (
            ("d6", -dice.d6, skill.label, self.skills[skill]),
            ("d10", -dice.d10, skill.stat.label, self.stats[skill.stat]),
        )
        for die, cost, name, rating in halves:
            if cost >= rating:
                spare = f"a {die}" if cost == 1 else f"{cost}{die}"
                return f"needs {spare} to spare, and {name} is only {rating}"
        return ""

    def would_learn(self, skill: Skill, options: Options = UNSET) -> bool:
        """A collision raises a Skill once a scene."""
        return skill not in self.lessons and self.skills[skill] < options.skill_cap

    def learning(self, skill: Skill, options: Options = UNSET) -> Self:
        if not self.would_learn(skill, options):
            return self
        return self.but(lessons=(*self.lessons, skill))


class Flaw(State, frozen=True):
    """A whole Skill, or one category of it."""

    skill: Skill
    field: AnyCategoryKind | None = None

    def __str__(self) -> str:
        return f"{self.skill.label} ({self.field.label})" if self.field else self.skill.label

    @property
    def key(self) -> str:
        """What a form posts. A house category goes by its id, which outlasts a rename."""
        return self.field.value if isinstance(self.field, HouseCategory) else str(self)


class Gmc(_Sheet, frozen=True, kw_only=True, tag="sixten.gmc"):
    """A GMC's `stats` are the Traits: Deed, Feeling and Thought."""

    flaws: tuple[Flaw, ...] = ()
    situational_flaw: str = ""
    ratings: dict[Skill, int] = {}
    abilities: tuple[Ability, ...] = ()
    rest: int = 0  # points earned by sleep, which wait until no stage is due

    def rating(self, skill: Skill) -> int:
        """The GMC's Love or Hate, which equals Feeling unless the GM rated it."""
        return self.ratings.get(skill, self.stats[Stat.COMPOSURE])


Sheet = Pc | Gmc
