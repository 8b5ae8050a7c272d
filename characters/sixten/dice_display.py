"""What every page that rolls dice shows: odds, the tray and suggestions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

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


def written(sets: Sequence[Set]) -> str:
    return " ".join(map(str, sets))


def without(sets: Sequence[Set], place: int) -> str:
    return written([*sets[:place], *sets[place + 1 :]])


def chances(pool: Pool) -> dict[str, Any]:
    if not pool.rollable:
        return {}
    return {"odds": odds.at_least(pool), "forced": odds.forced_collision(pool)}


def tray(roll: Roll, built: Assembly) -> dict[str, Any]:
    spare = assembly.unused(roll, built.sets)
    return {
        "d6s": _marked(roll.d6s, spare.d6s),
        "d10s": _marked(roll.d10s, spare.d10s),
        "leftover": built.leftover,
        "avoidable": len(built.leftover) > len(assembly.hardest(roll).leftover),
    }


def _marked(faces: Sequence[int], spare: Sequence[int]) -> list[tuple[int, bool]]:
    """Each face, and whether its die is in a set."""
    return [
        (face, faces[place:].count(face) > spare.count(face)) for place, face in enumerate(faces)
    ]
