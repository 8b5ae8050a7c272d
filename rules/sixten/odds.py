"""Exact odds, counted face by face from the highest down."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from math import comb

from rules.sixten.dice import Pool

FORCED_LIMIT = Pool(10, 7)

# (summary of the higher faces, d10s on them, d6s on this face, d10s on this face) -> summary
Step = Callable[[int, int, int, int], int]


@lru_cache(maxsize=256)
def at_least(pool: Pool) -> tuple[Fraction, ...]:
    """The chance that 1, 2, … successes can be built."""
    chances = _chances(pool, 0, lambda sets, higher, d6s, _: min(higher, sets + d6s))
    return tuple(
        sum((chance for sets, chance in chances.items() if sets >= wanted), Fraction())
        for wanted in range(1, min(pool.d6, pool.d10) + 1)
    )


@lru_cache(maxsize=256)
def forced_collision(pool: Pool) -> Fraction | None:
    """The chance that no assembly avoids a collision; None for a pool too large to count."""
    if pool.d6 > FORCED_LIMIT.d6 or pool.d10 > FORCED_LIMIT.d10:
        return None
    chances = _chances(pool, 1, lambda ways, _, d6s, d10s: _safe_ways(ways, d6s, d10s))
    return sum((chance for ways, chance in chances.items() if not ways & 1), Fraction())


@cache
def _safe_ways(ways: int, d6s: int, d10s: int) -> int:
    """Bit n of `ways` says that n d10s can be left waiting for a d6, with no collision so far.

    A face is safe when all its d6s, or all its d10s, go into successes.
    """
    safe = 0
    for waiting in range(ways.bit_length()):
        if ways >> waiting & 1:
            for used in range(min(d6s, waiting) + 1):
                for picked in range(d10s + 1) if used == d6s else [d10s]:
                    safe |= 1 << waiting - used + picked
    return safe


def _chances(pool: Pool, start: int, step: Step) -> dict[int, Fraction]:
    rolls = Counter(
        {
            (pool.d6, pool.d10 - high, step(start, 0, 0, high)): comb(pool.d10, high) * 4**high
            for high in range(pool.d10 + 1)  # the four faces that no d6 has
        }
    )
    for face in range(6, 0, -1):
        lower: Counter[tuple[int, int, int]] = Counter()
        for (sixes, tens, summary), number in rolls.items():
            for d6s in range(sixes + 1) if face > 1 else [sixes]:
                placed = number * comb(sixes, d6s)
                for d10s in range(tens + 1) if face > 1 else [tens]:
                    after = step(summary, pool.d10 - tens, d6s, d10s)
                    lower[sixes - d6s, tens - d10s, after] += placed * comb(tens, d10s)
        rolls = lower
    total = 6**pool.d6 * 10**pool.d10
    return {summary: Fraction(number, total) for (_, _, summary), number in rolls.items()}
