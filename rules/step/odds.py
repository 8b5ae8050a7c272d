"""Exact chances, with botches and the open-ended bonus die."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import prod

from rules.step.dice import BONUS, Dice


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
