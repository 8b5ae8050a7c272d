"""Exact chances, with botches and the open-ended bonus die."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import prod

from rules.step.dice import BONUS, Dice

BONUS_DICE = 5  # followed to their end; a longer run of tens has under one chance in 100,000


@lru_cache(maxsize=256)
def _totals(dice: Dice) -> Counter[int]:
    ways = Counter({0: 1})
    for sides in dice:
        before = ways
        ways = Counter()
        for total, number in before.items():
            for face in range(1, sides + 1):
                ways[total + face] += number
    return ways


def _bonus_reaches(short: int) -> Fraction:
    tens, rest = divmod(max(0, short - 1), BONUS)
    return Fraction(BONUS - rest, BONUS ** (tens + 1))


@lru_cache(maxsize=4096)
def chance(dice: Dice, difficulty: int) -> Fraction:
    """Of equalling or beating it. The lowest total is a botch, and the highest a critical."""
    if not dice:
        return Fraction(0)
    highest = sum(dice)
    needed = max(len(dice) + 1, difficulty)
    plain = sum(ways for total, ways in _totals(dice).items() if needed <= total < highest)
    return (plain + _bonus_reaches(difficulty - highest)) / prod(dice)


def extreme(dice: Dice) -> Fraction:
    """The chance of a critical, which is also that of a botch."""
    return Fraction(1, prod(dice)) if dice else Fraction(0)


def _outcomes(dice: Dice) -> Iterator[tuple[int, Fraction]]:
    """Each total that is not a botch, and its chance. With no dice it is 0."""
    if not dice:
        yield 0, Fraction(1)
        return
    highest = sum(dice)
    for total, ways in _totals(dice).items():
        if len(dice) < total < highest:
            yield total, Fraction(ways, prod(dice))
    for tens in range(BONUS_DICE):
        for face in range(1, BONUS):
            yield highest + tens * BONUS + face, extreme(dice) / BONUS ** (tens + 1)
    yield highest + BONUS_DICE * BONUS + 1, extreme(dice) / BONUS**BONUS_DICE


def reaches(dice: Dice, total: int) -> Fraction:
    """The chance of that total or more, where a botch is only a low roll."""
    return Fraction(1) if total <= len(dice) else chance(dice, total)


@lru_cache(maxsize=4096)
def leads(dice: Dice, other: Dice, margin: int) -> Fraction:
    """The chance that `other` is no botch, and that `dice` total at least `margin` more."""
    return sum(
        (likely * reaches(dice, total + margin) for total, likely in _outcomes(other)), Fraction(0)
    )


@lru_cache(maxsize=1024)
def gets_past(dice: Dice, guard: Dice, difficulty: int, minimum: int = 0) -> Fraction:
    """Of meeting both the difficulty and the guard's roll, which counts only from `minimum` up."""
    against = [(1, extreme(guard)), *_outcomes(guard)]
    return sum(
        (
            likely * chance(dice, max(difficulty, total) if total >= minimum else difficulty)
            for total, likely in against
        ),
        Fraction(0),
    )
