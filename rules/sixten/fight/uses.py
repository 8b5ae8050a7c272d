"""What a set can be spent on."""

from typing import Literal, NamedTuple

from rules.sixten.dice import Set
from rules.sixten.skills import AnyCategoryKind
from rules.sixten.tasks.base import TargetKind
from rules.sixten.thresholds import Threshold
from rules.state import CharacterId, LabelledEnum, State

CLOSE = Set(0, 11)  # the beat after the count, in which everyone moves


class Use(LabelledEnum):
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
    PICK_UP = "pick_up"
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
    LET_GO = "let_go"
    HOLD = "hold"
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
        return USES[self].aim in (TargetKind.HURT, TargetKind.SWAY)


class UseDefinition(NamedTuple):
    label: str
    tasks: tuple[str, ...] = ()  # a roll that would serve for one of these can be spent on it
    aim: TargetKind = TargetKind.NONE
    threshold: Threshold | None = None


BATTLE = ("battle",)

USES = {
    Use.ATTACK: UseDefinition("Attack", BATTLE, TargetKind.HURT, Threshold.HP),
    Use.PUMMEL: UseDefinition("Pummel", ("pummel",), TargetKind.HURT, Threshold.HP),
    Use.BLUDGEON: UseDefinition("Bludgeon", ("pummel",), TargetKind.HURT, Threshold.HP),
    Use.SHOOT: UseDefinition("Shoot", ("archery",), TargetKind.HURT, Threshold.HP),
    Use.THROW: UseDefinition("Throw a weapon", ("throw_at",), TargetKind.HURT, Threshold.HP),
    Use.HURL: UseDefinition("Throw a coarse thing", ("throw_at",), TargetKind.HURT, Threshold.HP),
    Use.ARGUE: UseDefinition("Argue", ("argue",), TargetKind.SWAY, Threshold.SKEP),
    Use.PERSUADE: UseDefinition("Persuade", ("persuade",), TargetKind.SWAY, Threshold.EQ),
    Use.HISTRIONICS: UseDefinition("Histrionics", ("persuade",), TargetKind.SWAY, Threshold.EQ),
    Use.DODGE: UseDefinition("Dodge", ("battle", "dodge")),
    Use.DEFEND: UseDefinition("Defend", ("argue", "persuade")),
    Use.CATCH: UseDefinition("Catch", ("catch",)),
    Use.DRAW: UseDefinition("Get Weapon", BATTLE),
    Use.PICK_UP: UseDefinition("Pick up another’s weapon", BATTLE, TargetKind.HELP),
    Use.DISARM: UseDefinition("Disarm", BATTLE, TargetKind.HURT),
    Use.DISORIENT: UseDefinition("Disorient", BATTLE, TargetKind.HURT),
    Use.GRAPPLE: UseDefinition("Grapple", BATTLE, TargetKind.HURT),
    Use.MOVE: UseDefinition("Move Foe", BATTLE, TargetKind.HURT),
    Use.STEP: UseDefinition("Tactical Step", BATTLE),
    Use.HEAL: UseDefinition("First aid", ("first_aid",), TargetKind.HELP),
    Use.RUN: UseDefinition("Run", ("run",)),
    Use.RIDE: UseDefinition("Bolt", ("bolt",)),
    Use.SWIM: UseDefinition("Swim a yard", ("swim",)),
    Use.BREATHE: UseDefinition("Catch your breath", ("swim",)),
    Use.HANDLE: UseDefinition("Shed armor or a burden", ("swim",)),
    Use.LET_GO: UseDefinition("Let go of the weapon", ("swim",)),
    Use.HOLD: UseDefinition("Hold someone up", ("swim",), TargetKind.HELP),
    Use.STAMINA: UseDefinition("Stamina", ("stamina",)),
    Use.CLIMB: UseDefinition("Climb", ("climb",)),
    Use.JUMP: UseDefinition("Jump", ("jump",)),
    Use.BALANCE: UseDefinition("Balance", ("balance",)),
    Use.TASK: UseDefinition("As declared"),
    Use.OTHER: UseDefinition("Something else"),
    Use.PASS: UseDefinition("Let it go"),
    Use.COLLIDE: UseDefinition("Collide"),
    Use.PACE: UseDefinition("Move"),
}

MANEUVERS = (Use.DISARM, Use.DISORIENT, Use.GRAPPLE, Use.MOVE)
THROWN = (Use.THROW, Use.HURL)
GET_WEAPON = (Use.DRAW, Use.PICK_UP)
MOVING = (Use.RUN, Use.RIDE, Use.SWIM, Use.HOLD)  # what they come to is known as the round closes
READ_AS_TASKS = (Use.CLIMB, Use.JUMP, Use.BALANCE, Use.TASK)
TravelUse = Literal[Use.RUN, Use.RIDE, Use.SWIM, Use.BREATHE, Use.HANDLE, Use.STAMINA]


class Intent(State, frozen=True, omit_defaults=True):
    """A set and its planned use."""

    set: Set
    use: Use
    target: CharacterId | None = None
    text: str = ""  # what "something else" is
    insists: bool = False  # the target was down already, and was chosen all the same
    task: str = ""  # the approach that a TASK set serves, if not the one that was declared
    field: AnyCategoryKind | None = None  # the category that "something else" is done in

    @property
    def purpose(self) -> str:
        """What tells this apart from other sets with the same use."""
        return self.field.value if self.field else self.task


class Act(Intent, frozen=True, kw_only=True):
    """An intent that is on the count."""

    id: int
    owner: CharacterId
    turned_from: CharacterId | None = None  # a target who fell, until the owner has chosen another
    resisted: bool | None = None  # whether the foe of a Move Foe gives up dodge points to stay

    @property
    def is_success(self) -> bool:
        return self.use not in (Use.COLLIDE, Use.PACE)
