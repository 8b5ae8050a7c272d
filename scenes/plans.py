"""What an appearance stores for a game that keeps nothing of its own there."""

from typing import Any, Protocol, Self

from rules.sides import Side
from rules.state import State


class AppearancePlan(Protocol):
    """What the GM has prepared for one character in one scene, in any game."""

    @property
    def side(self) -> Side | None:
        """If it is not the character's usual one."""

    def but(self, **changes: Any) -> Self: ...


class PlainPlan(State, frozen=True, tag_field="kind", tag="plain"):
    side: Side | None = None


class PlainVisit(State, frozen=True, tag_field="kind", tag="plain"):
    """Nothing lapses when the scene ends."""
