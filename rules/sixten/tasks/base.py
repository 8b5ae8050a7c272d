"""What a task is made of."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random

from rules.sixten.assembly import Worth
from rules.sixten.conditions import Kind
from rules.sixten.dice import Pool, Set
from rules.sixten.effects import Effect, Harm
from rules.sixten.gifts import Gift
from rules.sixten.sheet import Pc, Sheet, Slot
from rules.sixten.skills import Field, Skill
from rules.sixten.thresholds import Threshold
from rules.state import Named, State, Who


class Person(State, frozen=True):
    id: int
    name: str
    sheet: Sheet
    masked: bool = False  # hidden, or under an alias, which is then the `name`

    def slot_for(self, skill: Skill, other: "Person") -> Slot | None:
        """No PC sees through a disguise, or the PC's dice would give it away."""
        fooled = other.masked and isinstance(self.sheet, Pc)
        return self.sheet.slot_of(skill, None if fooled else other.id, other.name)

    def feels(self, skill: Skill, other: "Person") -> int:
        """The tier of this character's Love or Hate for the other, or 0."""
        if not self.sheet.slots.get(skill):
            return 0
        return self.sheet.tier(skill) if self.slot_for(skill, other) else 0

    @property
    def as_slot(self) -> Slot:
        return Slot(self.name, None if self.masked else self.id)


class Pick(State, frozen=True):
    """A set, the task that it is spent on, and whom it is for."""

    set: Set
    task: str
    target: Who | None = None


class Offer(State, frozen=True):
    who: Who
    effects: tuple[Effect, ...]


class Aim(Named):
    """Whether a task has a target, and what it means to do to that target."""

    NONE = "none"
    HELP = "help"
    HURT = "hurt"
    SWAY = "sway"


@dataclass(frozen=True)
class Facts:
    """What a reading is made from. `dice` is None in a preview, which may roll nothing."""

    me: Person
    sheet: Pc
    picks: tuple[Pick, ...]
    collisions: tuple[Set, ...]
    target: Who | None
    choices: Mapping[str, str]
    audience: tuple[int, ...]
    gift: Gift | None
    dice: Random | None

    @property
    def sets(self) -> list[Set]:
        return [pick.set for pick in self.picks]

    @property
    def set(self) -> Set:
        return self.picks[0].set

    @property
    def total(self) -> int:
        return sum(each.d6 for each in self.sets)

    def mine(self, *effects: Effect) -> Offer:
        return Offer(self.me.id, effects)

    def harm(self, threshold: Threshold, amount: Callable[[Set], int]) -> "Lines":
        by = Slot(self.me.name, self.me.id)
        for pick in self.picks:
            if pick.target:
                yield Offer(pick.target, (Harm(threshold, amount(pick.set), by),))


Lines = Iterable[str | Offer]
Reader = Callable[[Facts], Lines]


def says(text: str) -> Reader:
    return lambda facts: [text]


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    dice: Pool = Pool()


@dataclass(frozen=True)
class Choice:
    """Something to settle before the roll. The first option is the default; none means text."""

    name: str
    label: str
    options: tuple[Option, ...] = ()


def choice(name: str, label: str, *options: str | tuple[str, Pool]) -> Choice:
    """Options whose values are their labels. It suits numbers; words need a code of their own."""
    made = []
    for option in options:
        text, dice = (option, Pool()) if isinstance(option, str) else option
        made.append(Option(text, text, dice))
    return Choice(name, label, tuple(made))


def hard_then_soon(dice: Set) -> tuple[int, int]:
    return dice.d6, -dice.d10


def hard_then_long(dice: Set) -> tuple[int, int]:
    return dice.d6, dice.d10


def soonest(dice: Set) -> tuple[int, int]:
    return -dice.d10, dice.d6


Way = tuple[Skill, Field | None]


def way_label(way: Way) -> str:
    skill, category = way
    return f"{skill.label} ({category.label})" if category else skill.label


@dataclass(frozen=True)
class Task:
    key: str
    name: str
    text: str
    ways: tuple[Way, ...]  # the PC rolls the best of those that are on the sheet
    read: Reader  # given at least one set
    fail: Reader = field(default=says("It fails."))
    collide: Reader | None = None
    # With `best`, only one set is used, and this ranks them. Without, `worth` values them all.
    best: Callable[[Set], tuple[int, ...]] | None = None
    worth: Worth = Worth()
    aim: Aim = Aim.NONE
    choices: tuple[Choice, ...] = ()
    dice: Callable[[Pc, Mapping[str, str]], Pool] | None = None  # a modifier of its own
    dice_source: str = ""
    d6s: int | None = None  # in place of any Skill
    once_a_scene: bool = False
    splits: bool = False  # shares a roll with the PC's other such tasks of the same Skill
    also: tuple[str, ...] = ()  # tasks that exist only as other uses of this one's sets
    against: Kind | None = None  # offered only to someone with this condition
    stand_ins: tuple[Skill, ...] = ()
    untrained: str = ""  # what someone without the category can do
    otherwise: tuple[str, tuple[Effect, ...]] | None = None  # a label, and what then happens


def athletics(field: Field) -> tuple[Way, ...]:
    return ((Skill.ATHLETICS, field),)


def grace(field: Field) -> tuple[Way, ...]:
    return ((Skill.GRACE, field),)


def either(field: Field) -> tuple[Way, ...]:
    return athletics(field) + grace(field)


def education(field: Field) -> tuple[Way, ...]:
    return ((Skill.EDUCATION, field),)


def general(skill: Skill) -> tuple[Way, ...]:
    return ((skill, None),)
