"""What happens in combat. The log stores each event under its tag, which must never change."""

from msgspec import UNSET, UnsetType

from rules.state import CharacterId, LabelledEnum, State
from rules.step.dice import Throw
from rules.step.wounds import Injury


class Defence(LabelledEnum):
    DODGE = "dodge"
    PARRY = "parry"
    BLOCK = "block"
    NONE = "none"


class ActionKind(LabelledEnum):
    ATTACK = "attack"
    AIM = "aim"
    MOVE = "move"
    DODGE = "dodge"
    LOAD = "load"
    OTHER = "other"


class ActionDeclaration(State, frozen=True):
    deed: ActionKind
    target: CharacterId | None = None
    text: str = ""
    secret: bool = False


class _Event(State, frozen=True):
    character: CharacterId


class RoundBegan(State, frozen=True, tag="RoundBegan"):
    number: int


class Ordered(State, frozen=True, tag="Ordered"):
    """Each fighter's Reflexes and bonus for an ambush, in the order of acting."""

    rolls: tuple[tuple[CharacterId, Throw, int], ...]


class Startled(_Event, frozen=True, tag="Startled"):
    throw: Throw
    difficulty: int
    shocked: bool


class Declared(_Event, frozen=True, tag="Declared"):
    declaration: ActionDeclaration


class Threatened(_Event, frozen=True, tag="Threatened"):
    target: CharacterId
    weapon: str


class Defended(_Event, frozen=True, tag="Defended"):
    defence: Defence


class Dodged(_Event, frozen=True, tag="Dodged"):
    throw: Throw


class AttackResult(LabelledEnum):
    HIT = "hit"
    MISSED = "missed"
    STOPPED = "stopped"


class Attacked(_Event, frozen=True, tag="Attacked"):
    target: CharacterId
    weapon: str
    throw: Throw
    difficulty: int
    announced: bool
    defence: Defence
    guard: Throw | None
    minimum: int
    result: AttackResult


class Harmed(_Event, frozen=True, tag="Harmed"):
    is_gmc: bool
    cause: str
    throw: Throw | None
    injury: Injury
    # Who rolled the damage. Unset is not stored, so undo still recognises an older combat.
    by: CharacterId | UnsetType = UNSET


class Moved(_Event, frozen=True, tag="Moved"):
    yards: int
    throw: Throw | None = None
    difficulty: int = 0
    # Whether it is a critical run's further Move. If unset, such a run's yards include that.
    further: bool | UnsetType = UNSET


class Strayed(_Event, frozen=True, tag="Strayed"):
    """A miss that hits someone else."""

    target: CharacterId
    weapon: str


class Aimed(_Event, frozen=True, tag="Aimed"):
    target: CharacterId
    rounds: int


class AimTested(_Event, frozen=True, tag="AimTested"):
    """With no throw, something else has broken it."""

    kept: bool
    throw: Throw | None = None
    difficulty: int = 0


class Acted(_Event, frozen=True, tag="Acted"):
    text: str
    trait: str = ""
    throw: Throw | None = None
    difficulty: int | None = None
    verdict: str = ""


class Loaded(_Event, frozen=True, tag="Loaded"):
    weapon: str


Event = (
    RoundBegan | Ordered | Startled | Declared | Threatened | Defended | Dodged | Attacked
    | Harmed | Moved | Aimed | AimTested | Acted | Loaded | Strayed
)  # fmt: skip


def is_news(event: Event) -> bool:
    """The rest shows in the order of acting."""
    if isinstance(event, Startled):
        return event.shocked
    return not isinstance(event, RoundBegan | Ordered | Declared | Threatened | Defended)
