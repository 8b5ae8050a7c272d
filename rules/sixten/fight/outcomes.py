"""What came of the sets that have gone off."""

from enum import auto

from rules.sixten.dice import Set
from rules.sixten.fight.uses import Act
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold
from rules.state import Named, State, Who


class Blow(State, frozen=True, omit_defaults=True):
    """How a d6 became damage."""

    d6: int
    capped: int = 0  # lost to the limit on bare hands
    hate: int = 0
    cruel_eye: int = 0
    love: int = 0  # the listener's, for the speaker
    armor: int = 0
    memories: int = 0
    warded: int = 0  # by dodge or defence points
    histrionics: int = 0

    @property
    def damage(self) -> int:
        gained = self.d6 + self.hate + self.cruel_eye + self.love + self.histrionics
        return gained - self.capped - self.armor - self.memories - self.warded


class Result(Named):
    HIT = auto()
    HIT_HELPLESS = auto()
    CAUGHT = auto()
    OUT_OF_REACH = auto()
    CANCELLED = auto()
    DONE = auto()
    TOOK_DODGE = auto()
    TOOK_SET = auto()
    TOOK_DIE = auto()
    STOOD_GROUND = auto()
    TOO_WEAK = auto()
    NO_EFFECT = auto()
    COLLIDED = auto()


class Price(Named):
    """What the GM makes of a collision."""

    DAMAGE = auto()
    DROP_WEAPON = auto()
    LOSE_SET = auto()
    NARRATE = auto()


class Mishap(State, frozen=True):
    price: Price = Price.DAMAGE
    amount: int = 3
    story: str = ""
    threshold: Threshold = Threshold.HP


class Gait(Named):
    MOVE = auto()
    SPRINT = auto()
    RUN = auto()
    COLLAPSE = auto()
    RIDE = auto()
    BOLT = auto()
    THROWN = auto()
    SWIM = auto()
    FLOUNDER = auto()
    CHOKE = auto()
    ADRIFT = auto()
    DROWN = auto()


class Leg(State, frozen=True):
    """One round's travel."""

    gait: Gait
    feet: int = 0
    damage: int = 0


class Shift(State, frozen=True):
    fighter: Who
    threshold: Threshold
    before: int
    after: int


class Outcome(State, frozen=True, omit_defaults=True):
    act: Act
    result: Result
    blow: Blow | None = None
    mishap: Mishap | None = None
    learned: Skill | None = None
    leg: Leg | None = None
    task: str = ""  # the name of one that was read
    lines: tuple[str, ...] = ()  # and its reading, which names nobody
    guards: Threshold | None = None  # what a defence is for
    shifts: tuple[Shift, ...] = ()
    earns: Threshold | None = None  # a consequence, at the target's cost


class Beat(State, frozen=True):
    """All the sets with the same two dice, which go off together."""

    set: Set
    outcomes: tuple[Outcome, ...]
    gap: int | None = None  # in a chase, the one that this beat began with
