"""What happens in combat. The log stores these by their class names, so never rename one."""

from enum import auto

from rules.state import Named, State, Who
from rules.step.dice import Throw
from rules.step.wounds import Injury


class Defence(Named):
    DODGE = auto()
    PARRY = auto()
    BLOCK = auto()
    NONE = auto()


class Deed(Named):
    ATTACK = auto()
    AIM = auto()
    MOVE = auto()
    DODGE = auto()
    LOAD = auto()
    OTHER = auto()


class Declaration(State, frozen=True):
    deed: Deed
    target: Who | None = None
    text: str = ""
    secret: bool = False


class _Event(State, frozen=True, tag=True):
    character: Who


class RoundBegan(State, frozen=True, tag=True):
    number: int


class Ordered(State, frozen=True, tag=True):
    """Each one's Reflexes, and her bonus for an ambush, in the order of acting."""

    rolls: tuple[tuple[Who, Throw, int], ...]


class Startled(_Event, frozen=True):
    throw: Throw
    difficulty: int
    shocked: bool


class Declared(_Event, frozen=True):
    declaration: Declaration


class Threatened(_Event, frozen=True):
    target: Who
    weapon: str


class Defended(_Event, frozen=True):
    defence: Defence


class Dodged(_Event, frozen=True):
    throw: Throw


class Result(Named):
    HIT = auto()
    MISSED = auto()
    STOPPED = auto()


class Attacked(_Event, frozen=True):
    target: Who
    weapon: str
    throw: Throw
    difficulty: int
    announced: bool
    defence: Defence
    guard: Throw | None
    minimum: int
    result: Result


class Harmed(_Event, frozen=True):
    is_gmc: bool
    cause: str
    throw: Throw | None
    injury: Injury


class Moved(_Event, frozen=True):
    yards: int
    throw: Throw | None = None
    difficulty: int = 0


class Aimed(_Event, frozen=True):
    target: Who
    rounds: int


class AimTested(_Event, frozen=True):
    """With no throw, something else has broken it."""

    kept: bool
    throw: Throw | None = None
    difficulty: int = 0


class Acted(_Event, frozen=True):
    text: str
    trait: str = ""
    throw: Throw | None = None
    difficulty: int | None = None
    verdict: str = ""


class Loaded(_Event, frozen=True):
    weapon: str


Event = (
    RoundBegan | Ordered | Startled | Declared | Threatened | Defended | Dodged | Attacked
    | Harmed | Moved | Aimed | AimTested | Acted | Loaded
)  # fmt: skip


def is_news(event: Event) -> bool:
    """The rest shows in the order of acting."""
    if isinstance(event, Startled):
        return event.shocked
    return not isinstance(event, RoundBegan | Ordered | Declared | Threatened | Defended)
