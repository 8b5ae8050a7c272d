"""What a task is made of."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random

from rules.sixten.assembly import FaceValues
from rules.sixten.conditions import DAY, HOUR, ConditionKind
from rules.sixten.dice import Pool, Set
from rules.sixten.effects import DealDamage, Effect
from rules.sixten.gifts import AnyGift
from rules.sixten.herbs import HouseHerb
from rules.sixten.house.options import UNSET, Options
from rules.sixten.repairables import Repairable
from rules.sixten.sheet import Modifier, Pc, Sheet, Slot
from rules.sixten.skills import AnyCategoryKind, CategoryKind, Skill
from rules.sixten.tasks.world import World
from rules.sixten.thresholds import Threshold
from rules.state import CharacterId, LabelledEnum, State

MINUTES_IN = {"minute": 1, "hour": HOUR, "day": DAY, "week": 7 * DAY}
MOST_SETS = FaceValues(d6=(1,) * 6)


class Participant(State, frozen=True):
    id: int
    name: str
    sheet: Sheet
    masked: bool = False  # hidden, or under an alias, which is then the `name`

    def slot_for(self, skill: Skill, other: "Participant") -> Slot | None:
        """No PC sees through a disguise, or the PC's dice would give it away."""
        fooled = other.masked and isinstance(self.sheet, Pc)
        return self.sheet.slot_of(skill, None if fooled else other.id, other.name)

    def feels(self, skill: Skill, other: "Participant") -> int:
        """The tier of this character's Love or Hate for the other, or 0."""
        if not self.sheet.slots.get(skill):
            return 0
        return self.sheet.tier(skill) if self.slot_for(skill, other) else 0

    def feeling_for(self, skill: Skill, other: "Participant", dice: Pool) -> Modifier:
        """As a part of a pool. The table is told of it only if it knows of that feeling."""
        slot = self.slot_for(skill, other)
        source = f"{'Loves' if skill is Skill.LOVE else 'Hates'} {other.name}"
        return Modifier(source, dice, secret=not (slot and slot.known))

    @property
    def as_slot(self) -> Slot:
        return Slot(self.name, None if self.masked else self.id)


class SetAssignment(State, frozen=True):
    """A set, the task that it is spent on, and whom it is for."""

    set: Set
    task: str
    target: CharacterId | None = None
    # Of a task that shares the roll. Those of the declared task are settled before the dice.
    choices: dict[str, str] = {}
    herb: HouseHerb | None = None


class OfferedEffects(State, frozen=True, omit_defaults=True):
    who: CharacterId
    effects: tuple[Effect, ...]
    secret: bool = False  # they would tell the table of a secret condition


class TimeTaken(State, frozen=True):
    """The time that a sentence of the outcome reports, which the GM is then offered to pass."""

    minutes: int

    @classmethod
    def of(cls, number: int, unit: str) -> "TimeTaken":
        return cls(number * MINUTES_IN[unit])


class GameFound(State, frozen=True, omit_defaults=True):
    """What foraging leads on to."""

    beast: bool = False  # for the GM to make an encounter of
    hunts: int = 0  # Hunt rolls to call for


class TargetKind(LabelledEnum):
    """Whether a task has a target, and what it means to do to that target."""

    NONE = "none"
    HELP = "help"
    HURT = "hurt"
    SWAY = "sway"


@dataclass(frozen=True)
class OutcomeContext:
    """What a reading is made from. `dice` is None in a preview, which may roll nothing."""

    me: Participant
    sheet: Pc
    picks: tuple[SetAssignment, ...]
    collisions: tuple[Set, ...]
    target: CharacterId | None
    choices: Mapping[str, str]
    audience: tuple[int, ...]
    gift: AnyGift | None
    dice: Random | None
    world: World = field(default_factory=World)
    herb: HouseHerb | None = None  # one that is sought
    options: Options = UNSET

    def sheet_of(self, who: int) -> Sheet | None:
        return self.sheet if who == self.me.id else self.world.sheet_of(who)

    @property
    def sets(self) -> list[Set]:
        return [pick.set for pick in self.picks]

    @property
    def set(self) -> Set:
        return self.picks[0].set

    @property
    def total(self) -> int:
        return sum(each.d6 for each in self.sets)

    def mine(self, *effects: Effect) -> OfferedEffects:
        return OfferedEffects(self.me.id, effects)

    def harm(
        self,
        threshold: Threshold,
        amount: Callable[[Set], int],
        thrown: bool = False,
        histrionics: bool = False,
    ) -> "OutcomeParts":
        for pick in sorted(self.picks, key=lambda pick: pick.set.timing):
            blow = DealDamage(
                threshold,
                amount(pick.set),
                Slot(self.me.name, self.me.id),
                ignores_love=threshold is Threshold.EQ and self.options.only_gmcs_sway_by_love,
                every_hit=self.options.every_loved_hit_hurts,
                thrown_on=pick.set.d10 if thrown else 0,
            )
            if pick.target:
                offered = blow.but(histrionics=True) if histrionics else blow
                yield OfferedEffects(pick.target, (offered,))
            else:
                yield f"{pick.set} has no target here, so it changes no sheet."


# A `Repairable` is given as it is afterwards.
OutcomeParts = Iterable[str | OfferedEffects | TimeTaken | GameFound | Repairable]
OutcomeReader = Callable[[OutcomeContext], OutcomeParts]


def says(text: str) -> OutcomeReader:
    return lambda facts: [text]


@dataclass(frozen=True)
class TaskOption:
    value: str
    label: str
    dice: Pool = Pool()


@dataclass(frozen=True)
class TaskChoice:
    """Something to settle before the roll. The first option is the default; none means text."""

    name: str
    label: str
    options: tuple[TaskOption, ...] = ()


@dataclass(frozen=True)
class Circumstances:
    """What a task can go by before its roll."""

    me: Participant
    sheet: Pc
    helped: Participant  # the target, or else the roller
    choices: Mapping[str, str]
    world: World


class Preparation(State, frozen=True):
    """What its circumstances do to a roll."""

    modifiers: tuple[Modifier, ...] = ()
    why_not: str = ""
    costs: tuple[OfferedEffects, ...] = ()  # paid as the dice are cast
    herb: HouseHerb | None = None  # the roll keeps a copy, in case it is removed meanwhile


def choice(name: str, label: str, *options: str | tuple[str, Pool]) -> TaskChoice:
    """Options whose values are their labels. It suits numbers; words need a code of their own."""
    made = []
    for option in options:
        text, dice = (option, Pool()) if isinstance(option, str) else option
        made.append(TaskOption(text, text, dice))
    return TaskChoice(name, label, tuple(made))


def hard_then_soon(dice: Set) -> tuple[int, int]:
    return dice.d6, -dice.d10


def hard_then_long(dice: Set) -> tuple[int, int]:
    return dice.d6, dice.d10


def longest(dice: Set) -> tuple[int, int]:
    return dice.d10, dice.d6


def soonest(dice: Set) -> tuple[int, int]:
    return -dice.d10, dice.d6


SkillAndCategory = tuple[Skill, AnyCategoryKind | None]


def way_label(way: SkillAndCategory) -> str:
    skill, category = way
    return f"{skill.label} ({category.label})" if category else skill.label


@dataclass(frozen=True)
class Task:
    key: str
    name: str
    text: str
    ways: tuple[SkillAndCategory, ...]  # the PC rolls the best that is on the sheet and not banned
    read: OutcomeReader  # given at least one set
    fail: OutcomeReader = field(default=says("It fails."))
    collide: OutcomeReader | None = None
    # With `best`, only one set is used, and this ranks them. Without, `worth` values them all.
    best: Callable[[Set], tuple[int, ...]] | None = None
    worth: FaceValues = FaceValues()
    aim: TargetKind = TargetKind.NONE
    choices: tuple[TaskChoice, ...] = ()
    dice: Callable[[Pc, Mapping[str, str]], Pool] | None = None  # a modifier of its own
    dice_source: str = ""
    d6s: int | None = None  # in place of any Skill
    once_a_scene: bool = False
    splits: bool = False  # is done in a rush beside other things, so its timing counts
    also: tuple[str, ...] = ()  # tasks that exist only as other uses of this one's sets
    against: ConditionKind | None = None  # offered only to someone with this condition
    stand_ins: tuple[Skill, ...] = ()
    untrained: str = ""  # what someone without the category can do
    otherwise: tuple[str, tuple[Effect, ...]] | None = None  # a label, and what then happens
    # Those of `choices` that are asked now, with their options. It is given what was posted.
    choices_for: Callable[[Circumstances], tuple[TaskChoice, ...]] | None = None
    prepare: Callable[[Circumstances], Preparation] | None = None
    only_when: str = ""  # it has to be called for, and this says what calls for it

    @property
    def needs_a_person(self) -> bool:
        """Whether it is done to someone's sheet, and so to the roller's if it has no target."""
        _, category = self.ways[0]
        tends = (CategoryKind.MEDICINE, CategoryKind.HERBALISM, CategoryKind.LEGENDRY)
        return self.aim is TargetKind.HELP and category in tends


def athletics(field: CategoryKind) -> tuple[SkillAndCategory, ...]:
    return ((Skill.ATHLETICS, field),)


def grace(field: CategoryKind) -> tuple[SkillAndCategory, ...]:
    return ((Skill.GRACE, field),)


def either(field: CategoryKind) -> tuple[SkillAndCategory, ...]:
    return athletics(field) + grace(field)


def education(field: CategoryKind) -> tuple[SkillAndCategory, ...]:
    return ((Skill.EDUCATION, field),)


def general(skill: Skill) -> tuple[SkillAndCategory, ...]:
    return ((skill, None),)
