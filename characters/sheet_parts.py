"""A sheet as plain data, the same in any game. It is for whatever has no page of the game's own."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TrackLine:
    """A threshold, or a track of Wounds, as far as one viewer may know it."""

    key: str  # hp, skep, eq or wounds
    name: str
    word: str  # such as "Badly hurt"
    left: int | None = None
    most: int | None = None
    is_exact: bool = False  # if not, the two numbers are only the notches of a bar


@dataclass(frozen=True)
class SheetEntry:
    name: str
    value: int | None = None
    text: str = ""


@dataclass(frozen=True)
class SheetPart:
    title: str
    entries: list[SheetEntry]
