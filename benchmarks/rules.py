"""The rules that count or search."""

import timeit
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from random import Random
from statistics import median
from typing import Any

import icepool

from benchmarks.figures import Figure, ms
from rules.sixten import assembly, odds
from rules.sixten.dealing import ProfileAssignment, deal
from rules.sixten.dice import Pool, Roll

POOLS = [Pool(5, 3), Pool(6, 4), Pool(7, 5), Pool(8, 6), Pool(10, 7)]


class Sets(icepool.MultisetEvaluator):  # type: ignore[misc]
    """As fast as icepool's own `max_pair_keep`, and a new one has nothing cached."""

    def initial_state(self, order: int, *_: Any) -> tuple[int, int]:
        if order > 0:
            raise icepool.UnsupportedOrder
        return 0, 0

    def next_state(
        self, state: tuple[int, int], order: int, face: int, d6s: int, d10s: int
    ) -> tuple[int, int]:
        sets, higher = state
        return min(higher, sets + d6s), higher + d10s

    def final_outcome(self, state: tuple[int, int], *_: Any) -> int:
        return state[0]


def _by_icepool(pool: Pool) -> tuple[Fraction, ...]:
    sets = Sets().evaluate(icepool.d6.pool(pool.d6), icepool.d10.pool(pool.d10))
    return tuple(sets.probability(">=", n) for n in range(1, min(pool.d6, pool.d10) + 1))


def _took(job: Callable[[], object], runs: int) -> float:
    return median(timeit.repeat(job, number=1, repeat=runs))


def measure(quick: bool) -> Iterator[Figure]:
    runs = 3 if quick else 15
    dice = Random(1)
    for pool in POOLS:
        ours = partial(odds.at_least.__wrapped__, pool)
        theirs = partial(_by_icepool, pool)
        assert ours() == theirs(), f"icepool has other odds for {pool}."
        own = _took(ours, runs)
        other = _took(theirs, runs)
        measured = f"{own * 1000:.2f} ms, {other / own:.0f}× as fast"
        goal = "at least 20× icepool"
        yield Figure(f"Set odds for {pool}, uncached", measured, goal, other / own >= 20)
    plan = [
        ProfileAssignment(scene * 10 + gmc, gmc, scene) for scene in range(200) for gmc in range(10)
    ]
    jobs: dict[str, Callable[[], object]] = {
        "Collision odds for 10d6/7d10, uncached": lambda: odds.forced_collision.__wrapped__(
            Pool(10, 7)
        ),
        "Suggest sets for 20d6/12d10": lambda: assembly.hardest(
            Roll().extended(Pool(20, 12), dice)
        ),
        "Deal 40 scenes of 10 GMCs": lambda: deal(plan[:400], dice),
        "Deal 200 scenes of 10 GMCs": lambda: deal(plan, dice),
    }
    for name, job in jobs.items():
        yield Figure(name, ms(_took(job, runs)))
