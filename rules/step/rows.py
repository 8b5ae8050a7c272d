"""How a row of a table is known, whatever a campaign calls it."""

from collections.abc import Sequence
from typing import Self, TypeVar

from msgspec import UNSET, UnsetType

from rules.state import State

OWN = "own:"  # begins the id of whatever never was one of the defaults


class Row(State, frozen=True, kw_only=True):
    """A row of a table, or the copy of one that a sheet or a combat holds."""

    name: str
    # Unset while the name gives it. Unset is not stored, so undo still recognises older state.
    id: str | UnsetType = UNSET

    @property
    def key(self) -> str:
        """The id that lasts through a rename and a reset."""
        return self.id or self.name.casefold()

    def with_key(self, key: str) -> Self:
        return self.but(id=UNSET if key == self.name.casefold() else key)


R = TypeVar("R", bound=Row)


def by_key(rows: Sequence[R], key: str) -> R | None:
    return next((row for row in rows if row.key == key.casefold()), None)


def by_name(rows: Sequence[R], name: str) -> R | None:
    return next((row for row in rows if row.name.casefold() == name.casefold()), None)


def look_up(rows: Sequence[R], key_or_name: str) -> R | None:
    return by_key(rows, key_or_name) or by_name(rows, key_or_name)


def original(rows: Sequence[R], copy: Row) -> R | None:
    """The row that it is a copy of or, failing that, one that has taken its name."""
    return by_key(rows, copy.key) or by_name(rows, copy.name)


def latest(rows: Sequence[R], copy: R) -> R:
    """If the row has been removed, the copy still serves."""
    return original(rows, copy) or copy


def apart_from(rows: Sequence[Row], own: R) -> R:
    """A character's own thing, which must not be taken for a row that once had its name."""
    return own.with_key(OWN + own.key) if by_key(rows, own.key) else own
