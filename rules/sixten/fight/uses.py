"""What a set can be spent on."""

from typing import Literal, NamedTuple

from rules.sixten.dice import Set
from rules.sixten.tasks.base import Aim
from rules.sixten.thresholds import Threshold
from rules.state import Named, State, Who

CLOSE = Set(0, 11)  # the beat after the count, in which everyone moves


class Use(Named):
    ATTACK = "attack"
    PUMMEL = "pummel"
    BLUDGEON = "bludgeon"
    SHOOT = "shoot"
    THROW = "throw"
    HURL = "hurl"
    ARGUE = "argue"
    PERSUADE = "persuade"
    HISTRIONICS = "histrionics"
    DODGE = "dodge"
    DEFEND = "defend"
    CATCH = "catch"
    DRAW = "draw"
    DISARM = "disarm"
    DISORIENT = "disorient"
    GRAPPLE = "grapple"
    MOVE = "move"
    STEP = "step"
    HEAL = "heal"
    RUN = "run"
    RIDE = "ride"
    SWIM = "swim"
    BREATHE = "breathe"
    HANDLE = "handle"
    STAMINA = "stamina"
    CLIMB = "climb"
    JUMP = "jump"
    BALANCE = "balance"
    TASK = "task"
    OTHER = "other"
    PASS = "pass"
    COLLIDE = "collide"
    PACE = "pace"

    @property
    def label(self) -> str:
        return USES[self].label

    @property
    def threshold(self) -> Threshold | None:
        """The one that it attacks."""
        return USES[self].threshold

    @property
    def hostile(self) -> bool:
        return USES[self].aim in (Aim.HURT, Aim.SWAY)


class Terms(NamedTuple):
    label: str
    tasks: tuple[str, ...] = ()  # a roll that would serve for one of these can be spent on it
    aim: Aim = Aim.NONE
    threshold: Threshold | None = None


BATTLE = ("battle",)

USES = {
    Use.ATTACK: Terms("Attack", BATTLE, Aim.HURT, Threshold.HP),
    Use.PUMMEL: Terms("Pummel", ("pummel",), Aim.HURT, Threshold.HP),
    Use.BLUDGEON: Terms("Bludgeon", ("pummel",), Aim.HURT, Threshold.HP),
    Use.SHOOT: Terms("Shoot", ("archery",), Aim.HURT, Threshold.HP),
    Use.THROW: Terms("Throw a weapon", ("throw_at",), Aim.HURT, Threshold.HP),
    Use.HURL: Terms("Throw a coarse thing", ("throw_at",), Aim.HURT, Threshold.HP),
    Use.ARGUE: Terms("Argue", ("argue",), Aim.SWAY, Threshold.SKEP),
    Use.PERSUADE: Terms("Persuade", ("persuade",), Aim.SWAY, Threshold.EQ),
    Use.HISTRIONICS: Terms("Histrionics", ("persuade",), Aim.SWAY, Threshold.EQ),
    Use.DODGE: Terms("Dodge", ("battle", "dodge")),
    Use.DEFEND: Terms("Defend", ("argue", "persuade")),
    Use.CATCH: Terms("Catch", ("catch",)),
    Use.DRAW: Terms("Get Weapon", BATTLE),
    Use.DISARM: Terms("Disarm", BATTLE, Aim.HURT),
    Use.DISORIENT: Terms("Disorient", BATTLE, Aim.HURT),
    Use.GRAPPLE: Terms("Grapple", BATTLE, Aim.HURT),
    Use.MOVE: Terms("Move Foe", BATTLE, Aim.HURT),
    Use.STEP: Terms("Tactical Step", BATTLE),
    Use.HEAL: Terms("First aid", ("first_aid",), Aim.HELP),
    Use.RUN: Terms("Run", ("run",)),
    Use.RIDE: Terms("Bolt", ("bolt",)),
    Use.SWIM: Terms("Swim a yard", ("swim",)),
    Use.BREATHE: Terms("Catch your breath", ("swim",)),
    Use.HANDLE: Terms("Shed a burden", ("swim",)),
    Use.STAMINA: Terms("Stamina", ("stamina",)),
    Use.CLIMB: Terms("Climb", ("climb",)),
    Use.JUMP: Terms("Jump", ("jump",)),
    Use.BALANCE: Terms("Balance", ("balance",)),
    Use.TASK: Terms("As declared"),
    Use.OTHER: Terms("Something else"),
    Use.PASS: Terms("Let it go"),
    Use.COLLIDE: Terms("Collide"),
    Use.PACE: Terms("Move"),
}

MANEUVERS = (Use.DISARM, Use.DISORIENT, Use.GRAPPLE, Use.MOVE)
THROWN = (Use.THROW, Use.HURL)
READ_AS_TASKS = (Use.CLIMB, Use.JUMP, Use.BALANCE, Use.TASK)
TravelUse = Literal[Use.RUN, Use.RIDE, Use.SWIM, Use.BREATHE, Use.HANDLE, Use.STAMINA]


class Intent(State, frozen=True, omit_defaults=True):
    """A set and its planned use."""

    set: Set
    use: Use
    target: Who | None = None
    text: str = ""  # what "something else" is
    insists: bool = False  # the target was down already, and was chosen all the same


class Act(Intent, frozen=True, kw_only=True):
    """An intent that is on the count."""

    id: int
    owner: Who
    turned_from: Who | None = None  # a target who fell, until the owner has chosen another
    resisted: bool | None = None  # whether the foe of a Move Foe gives up dodge points to stay

    @property
    def is_success(self) -> bool:
        return self.use not in (Use.COLLIDE, Use.PACE)
