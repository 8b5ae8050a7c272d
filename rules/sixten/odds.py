"""Exact odds, counted face by face from the highest down."""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from math import comb

from rules.sixten.dice import Pool

FORCED_LIMIT = Pool(10, 7)


@lru_cache(maxsize=256)
def at_least(pool: Pool) -> tuple[Fraction, ...]:
    """The chance that 1, 2, … successes can be built.

    A d6 needs a d10 above it. So if some face has n more d6s on or above it than there are d10s
    above it, n d6s go to waste, and the worst face says how many do in all.

    Rolls are counted by how many dice of each kind are left for the lower faces. Each count is one
    long integer, whose digit n counts the rolls that have wasted at most n d6s so far.
    """
    total: int = 6**pool.d6 * 10**pool.d10
    digit = total.bit_length()
    any_waste = sum(1 << (digit * waste) for waste in range(pool.d6))
    rolls = [[0] * (pool.d10 + 1) for _ in range(pool.d6)]  # [d6s left][d10s left]
    rolls.append([any_waste * _above_six(pool, pool.d10 - left) for left in range(pool.d10 + 1)])
    for _ in range(6, 1, -1):
        by_d10s = [_landed(list(counts)) for counts in zip(*rolls, strict=True)]
        for d10s, counts in enumerate(by_d10s):
            for d6s in range(min(pool.d6, pool.d6 - pool.d10 + d10s)):
                impossible = digit * (pool.d6 - d6s - pool.d10 + d10s)
                counts[d6s] = (counts[d6s] >> impossible) << impossible
        rolls = [_landed(list(counts)) for counts in zip(*by_d10s, strict=True)]
    ending = [sum(counts) for counts in zip(*rolls, strict=True)]  # all that are left show 1

    def with_sets(wanted: int) -> int:
        enough_d10s: int = sum(ending[: pool.d10 - wanted + 1])
        may_waste = pool.d6 - wanted
        one_digit = (1 << digit) - 1
        return (enough_d10s >> (digit * may_waste)) & one_digit

    most_sets = min(pool.d6, pool.d10)
    return tuple(Fraction(with_sets(wanted), total) for wanted in range(1, most_sets + 1))


def _above_six(pool: Pool, d10s: int) -> int:
    """The ways for so many d10s to show the four faces that no d6 has."""
    face_combinations: int = 4**d10s
    return comb(pool.d10, d10s) * face_combinations


def _landed(counts: list[int]) -> list[int]:
    """Any of the dice that are left may land on this face. It is Pascal's triangle, in place."""
    top = len(counts) - 1
    for lowest in range(top):
        for left in range(top - 1, lowest - 1, -1):
            counts[left] += counts[left + 1]
    return counts


@lru_cache(maxsize=256)
def forced_collision(pool: Pool) -> Fraction | None:
    """The chance that no assembly avoids a collision; None for a pool too large to count."""
    if pool.d6 > FORCED_LIMIT.d6 or pool.d10 > FORCED_LIMIT.d10:
        return None
    forced = sum(number for ways, number in _rolls_by_ways(pool).items() if not ways & 1)
    return Fraction(forced, 6**pool.d6 * 10**pool.d10)


@cache
def _safe_ways(ways: int, d6s: int, d10s: int) -> int:
    """Bit n of `ways` says that n d10s can be left waiting for a d6, with no collision so far.

    A face is safe when all its d6s, or all its d10s, go into successes.
    """
    safe = 0
    for waiting in range(ways.bit_length()):
        if ways >> waiting & 1:
            for used in range(min(d6s, waiting) + 1):
                fewest_picked = 0 if used == d6s else d10s
                for picked in range(fewest_picked, d10s + 1):
                    safe |= 1 << (waiting - used + picked)
    return safe


def _rolls_by_ways(pool: Pool) -> Counter[int]:
    rolls = Counter(
        {
            (pool.d6, pool.d10 - high, _safe_ways(1, 0, high)): _above_six(pool, high)
            for high in range(pool.d10 + 1)
        }
    )
    for face in range(6, 0, -1):
        lower: Counter[tuple[int, int, int]] = Counter()
        for (d6s_left, d10s_left, ways), number in rolls.items():
            # Every die that is left by the last face has to show it.
            d6_counts = range(d6s_left + 1) if face > 1 else [d6s_left]
            d10_counts = range(d10s_left + 1) if face > 1 else [d10s_left]
            for d6s in d6_counts:
                placed = number * comb(d6s_left, d6s)
                for d10s in d10_counts:
                    after = _safe_ways(ways, d6s, d10s)
                    lower[d6s_left - d6s, d10s_left - d10s, after] += placed * comb(d10s_left, d10s)
        rolls = lower
    return Counter({ways: number for (_, _, ways), number in rolls.items()})
