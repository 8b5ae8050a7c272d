"""Building sets from a roll, and suggesting good ones."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rules.errors import RuleError
from rules.sixten.dice import Roll, Set
from rules.state import State

NEVER = 11  # the first d10 of an assembly that has no set


class Assembly(State, frozen=True):
    """The sets that were built, and the collisions that the leftover dice then make."""

    sets: tuple[Set, ...]
    leftover: tuple[Set, ...]

    @property
    def successes(self) -> tuple[Set, ...]:
        return tuple(each for each in self.sets if not each.collides)

    @property
    def collisions(self) -> tuple[Set, ...]:
        return tuple(each for each in self.sets if each.collides) + self.leftover


class FaceValues(State, frozen=True):
    """What each face adds to a task when it is in a success. Usually that is the d6 alone."""

    d6: tuple[int, ...] = (1, 2, 3, 4, 5, 6)
    d10: tuple[int, ...] = (0,) * 10


def unused(roll: Roll, sets: Sequence[Set]) -> Roll:
    d6s = list(roll.d6s)
    d10s = list(roll.d10s)
    for each in sets:
        for faces, face, die in ((d6s, each.d6, "d6"), (d10s, each.d10, "d10")):
            if face not in faces:
                raise RuleError(f"No {die} showing {face} is left for {each}.")
            faces.remove(face)
    return Roll(tuple(d6s), tuple(d10s))


def assemble(roll: Roll, sets: Sequence[Set]) -> Assembly:
    for each in sets:
        if each.d6 > each.d10:
            raise RuleError(f"{each} is no set: the d10 must be higher than the d6.")
    rest = unused(roll, sets)
    leftover = []
    for face in range(1, 7):
        for _ in range(min(rest.d6s.count(face), rest.d10s.count(face))):
            leftover.append(Set(face, face))
    return Assembly(tuple(sets), tuple(leftover))


def add_set(roll: Roll, sets: Sequence[Set], new: Set) -> Assembly:
    """Build one more set. A die that is not free is taken from the last set that holds it."""
    assemble(roll, [new])  # refuses a set that the roll does not hold
    kept = list(sets)
    if new.d6 not in unused(roll, kept).d6s:
        kept.remove(next(each for each in reversed(kept) if each.d6 == new.d6))
    if new.d10 not in unused(roll, kept).d10s:
        kept.remove(next(each for each in reversed(kept) if each.d10 == new.d10))
    return assemble(roll, sorted([*kept, new], key=lambda each: each.timing))


def hardest(roll: Roll) -> Assembly:
    """The fewest collisions, then the highest total on the d6s."""
    return richest(roll, FaceValues())


def richest(roll: Roll, worth: FaceValues) -> Assembly:
    """The fewest collisions, then the most worth."""
    return _paired(roll, min(_best_picks(roll, worth).values()))


def possible(roll: Roll) -> list[Set]:
    """Every success that the roll holds, each once."""
    pairs = product(sorted(set(roll.d6s)), sorted(set(roll.d10s)))
    return [Set(d6, d10) for d6, d10 in pairs if d6 < d10]


def including(roll: Roll, dice: Set) -> Assembly:
    """This set, and the hardest of what it leaves."""
    sets = (dice, *hardest(unused(roll, [dice])).sets)
    return assemble(roll, sorted(sets, key=lambda each: each.timing))


def best_single(roll: Roll, rank: Callable[[Set], tuple[int, ...]]) -> Assembly:
    """The fewest collisions, then the best one set. Others are built only to avoid a collision."""
    fewest = hardest(roll)
    for dice in sorted(possible(roll), key=rank, reverse=True):
        for option in (assemble(roll, [dice]), including(roll, dice)):
            if len(option.collisions) == len(fewest.collisions):
                return option
    return fewest


def fastest(roll: Roll) -> Assembly:
    """The fewest collisions, then the lowest first d10."""
    picks = _best_picks(roll, FaceValues())
    first = min(picks, key=lambda first: (picks[first].collisions, first))
    return _paired(roll, picks[first])


def lesson(roll: Roll) -> Assembly | None:
    """The best assembly with a collision made on purpose, if the roll offers one."""
    options = [including(roll, Set(face, face)) for face in sorted({*roll.d6s} & {*roll.d10s})]
    return min(
        options,
        key=lambda option: (len(option.collisions), -sum(each.d6 for each in option.successes)),
        default=None,
    )


def saved_faces(roll: Roll, built: Assembly, one_set: bool = False) -> tuple[int, ...]:
    """The faces that would collide if a success took a higher d6 in place of its own.

    Where only `one_set` counts, also those that would if a further set were left unbuilt.
    """
    saved: set[int] = set()
    for dice in built.successes:
        rest = list(built.sets)
        rest.remove(dice)
        swaps = [[each] for each in possible(unused(roll, rest)) if each.d6 > dice.d6]
        if one_set and rest:
            swaps.append([])
        for swap in swaps:
            collisions = assemble(roll, [*rest, *swap]).collisions
            if len(collisions) > len(built.collisions):
                saved |= {each.d6 for each in collisions} & {dice.d6, dice.d10}
    return tuple(sorted(saved))


class _Pick(NamedTuple):
    """Which dice go into successes. The lesser of two picks is the better one."""

    collisions: int = 0
    minus_worth: int = 0
    minus_total: int = 0
    minus_sets: int = 0
    delay: int = 0
    d6s: tuple[int, ...] = ()
    d10s: tuple[int, ...] = ()


@lru_cache(maxsize=256)
def _best_picks(roll: Roll, worth: FaceValues) -> dict[int, _Pick]:
    """The richest pick for each possible first d10.

    Going down the faces, all that matters of the higher ones is how many of their d10s were
    picked and still wait for a d6.
    """
    best = {(0, NEVER): _Pick()}
    for face in sorted({*roll.d6s, *roll.d10s}, reverse=True):
        rolled_d6s = roll.d6s.count(face)
        rolled_d10s = roll.d10s.count(face)
        d6_worth = worth.d6[face - 1] if rolled_d6s else 0
        reached: dict[tuple[int, int], _Pick] = {}
        for (waiting, first), pick in best.items():
            for d6s, d10s in product(range(min(rolled_d6s, waiting) + 1), range(rolled_d10s + 1)):
                key = (waiting - d6s + d10s, face if d10s else first)
                longer = _Pick(
                    pick.collisions + min(rolled_d6s - d6s, rolled_d10s - d10s),
                    pick.minus_worth - d6_worth * d6s - worth.d10[face - 1] * d10s,
                    pick.minus_total - face * d6s,
                    pick.minus_sets - d6s,
                    pick.delay + face * d10s,
                    (face,) * d6s + pick.d6s,
                    (face,) * d10s + pick.d10s,
                )
                reached[key] = min(longer, reached.get(key, longer))
        best = reached
    return {first: pick for (waiting, first), pick in best.items() if not waiting}


def _paired(roll: Roll, pick: _Pick) -> Assembly:
    """Give each d10, soonest first, the highest d6 that it beats."""
    d6s = list(pick.d6s)
    sets = []
    for d10 in pick.d10s:
        d6 = max(face for face in d6s if face < d10)
        d6s.remove(d6)
        sets.append(Set(d6, d10))
    return assemble(roll, sets)
