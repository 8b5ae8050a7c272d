"""Which emblem a name gets. It rests on nothing but the name, so it cannot give a disguise away."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache
from hashlib import sha256
from typing import Self, TypeVar

from campaigns.search_text import fold

T = TypeVar("T")


class Outline(StrEnum):
    SHIELD = auto()
    NOTCHED = auto()
    ROUND = auto()

    @classmethod
    def of(cls, side: str) -> "Outline":
        return {"party": cls.SHIELD, "foes": cls.NOTCHED}.get(side, cls.ROUND)


# A hash picks from these by position, so adding to one changes everybody's emblem.
class Colour(StrEnum):
    TEAL = auto()
    GREEN = auto()
    VIOLET = auto()
    BLUE = auto()
    RED = auto()
    RUST = auto()
    IRON = auto()
    AMBER = auto()
    SLATE = auto()
    ROSE = auto()
    SEA = auto()
    UMBER = auto()


class Field(StrEnum):
    PALE = auto()
    BEND = auto()
    CHEVRON = auto()
    QUARTER = auto()
    SALTIRE = auto()
    WAVY = auto()
    DANCE = auto()
    GYRON = auto()
    PALY = auto()


class Charge(StrEnum):
    SWORD = auto()
    WHEEL = auto()
    KEY = auto()
    STAR = auto()
    TOWER = auto()
    HOOK = auto()
    SPEAR = auto()
    AXE = auto()
    HOUND = auto()
    SUN = auto()
    SCALES = auto()
    FLOWER = auto()
    FISH = auto()
    SHOE = auto()
    HERON = auto()
    TRIDENT = auto()
    BOW = auto()
    BEAR = auto()
    BOAR = auto()
    SNAKE = auto()
    EAGLE = auto()
    SKULL = auto()
    MOON = auto()
    BOAT = auto()


@dataclass(frozen=True)
class Design:
    colour: Colour
    field: Field
    charge: Charge

    def __str__(self) -> str:
        """As it is stored, such as "teal-pale-sword"."""
        return f"{self.colour}-{self.field}-{self.charge}"

    def changed(self, colour: Colour | None, field: Field | None, charge: Charge | None) -> Self:
        """A part that is not given stays."""
        return type(self)(colour or self.colour, field or self.field, charge or self.charge)

    @classmethod
    def read(cls, text: str) -> Self | None:
        try:
            colour, field, charge = text.split("-")
            return cls(Colour(colour), Field(field), Charge(charge))
        except ValueError:
            return None


@lru_cache(maxsize=4096)
def design_for(name: str, chosen: str = "") -> Design:
    """The `chosen` one, or the name's. "Raider 1" and "Raider 2" share only a colour."""
    if design := Design.read(chosen):
        return design
    words = fold(name).split()
    number = int(words.pop()) if len(words) > 1 and words[-1].isdecimal() else 0
    colour, field, charge = sha256(" ".join(words).encode()).digest()[:3]
    return Design(
        _at(list(Colour), colour),
        _at(list(Field), field + number),
        _at(list(Charge), charge + number),
    )


def _at(choices: Sequence[T], position: int) -> T:
    return choices[position % len(choices)]
