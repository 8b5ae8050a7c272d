"""What every page that rolls dice shows: odds, the tray and suggestions."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaigns.web.context import Context
from rules.sixten import assembly, odds
from rules.sixten.assembly import Assembly
from rules.sixten.dice import Pool, Roll, Set
from rules.sixten.pools import ItemisedPool
from rules.wording import listed

NUMBERS = ("no", "one", "two", "three", "four", "five", "six")


@dataclass(frozen=True)
class Suggestion:
    name: str
    built: Assembly
    summary: str
    chosen: bool
    price: str = ""  # of its collisions
    why: str = ""  # it is not the pairing with the highest d6s
    guard: int | None = None  # in a round: which set defends, from 1, or 0 for none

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


@dataclass(frozen=True)
class CaptionedSet:
    set: Set
    does: str  # "hits for 3"
    when: str = ""  # "on count 4"
    idle: bool = False  # it will come to nothing


@dataclass(frozen=True)
class Throw:
    """A roll as it lies paired."""

    key: str  # by which a browser lets it tumble only once
    sets: list[CaptionedSet]
    spare: Roll
    pool: ItemisedPool

    @property
    def title(self) -> str:
        collisions = sum(each.set.collides for each in self.sets)
        successes = len(self.sets) - collisions
        collided = "a collision" if collisions == 1 else f"{_spelt(collisions)} collisions"
        made = f"{_spelt(successes)} {'set' if successes == 1 else 'sets'}"
        if not collisions:
            return f"{made.capitalize()}!" if successes else "No sets"
        return (f"{made}, and {collided}" if successes else f"{collided}!").capitalize()

    @property
    def size(self) -> str:
        return size(len(self.sets))


def size(sets: int) -> str:
    """The more sets there are, the smaller each is drawn."""
    return "many" if sets > 3 else str(sets)


def _spelt(number: int) -> str:
    return NUMBERS[number] if number < len(NUMBERS) else str(number)


def throw(name: str, roll: Roll, sets: list[CaptionedSet], pool: ItemisedPool) -> Throw:
    """`name` tells this roll from every other."""
    return Throw(f"{name}-{roll}", sets, assembly.unused(roll, [each.set for each in sets]), pool)


def saving(faces: Sequence[int]) -> str:
    if not faces:
        return ""
    they = "it" if len(faces) == 1 else "they"
    return f"It uses your {listed(map(str, faces))} so that {they} cannot collide."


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
