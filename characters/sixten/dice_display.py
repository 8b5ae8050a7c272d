"""What every page that rolls dice shows: odds, the tray and suggestions."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaigns.web.context import Context
from rules.sixten import assembly, odds
from rules.sixten.assembly import Assembly
from rules.sixten.dice import Pool, Roll, Set


@dataclass(frozen=True)
class Suggestion:
    name: str
    built: Assembly
    summary: str
    chosen: bool
    price: str = ""  # of its collisions

    @property
    def value(self) -> str:
        return written(self.built.sets)


@dataclass(frozen=True)
class Chances(Context):
    odds: tuple[Fraction, ...] = ()  # of at least 1, 2, … sets; empty if there is no roll
    forced: Fraction | None = None  # of a collision that no pairing avoids, if it is counted


@dataclass(frozen=True)
class Tray(Context):
    d6s: list[tuple[int, bool]]  # each face, and whether its die is in a set
    d10s: list[tuple[int, bool]]
    leftover: tuple[Set, ...]
    avoidable: bool  # other sets would leave fewer dice to collide


def written(sets: Sequence[Set]) -> str:
    return " ".join(map(str, sets))


def without(sets: Sequence[Set], place: int) -> str:
    return written([*sets[:place], *sets[place + 1 :]])


def chances(pool: Pool) -> Chances:
    if not pool.rollable:
        return Chances()
    return Chances(odds.at_least(pool), odds.forced_collision(pool))


def tray(roll: Roll, built: Assembly) -> Tray:
    spare = assembly.unused(roll, built.sets)
    return Tray(
        d6s=_marked(roll.d6s, spare.d6s),
        d10s=_marked(roll.d10s, spare.d10s),
        leftover=built.leftover,
        avoidable=len(built.leftover) > len(assembly.hardest(roll).leftover),
    )


def _marked(faces: Sequence[int], spare: Sequence[int]) -> list[tuple[int, bool]]:
    """Of several dice with one face, the last are the spare ones."""
    return [
        (face, faces[place:].count(face) > spare.count(face)) for place, face in enumerate(faces)
    ]
