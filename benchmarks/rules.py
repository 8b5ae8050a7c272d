"""Times the rules that search. Run from the checkout: python -m benchmarks.rules"""

import statistics
import timeit
from random import Random

from rules.sixten import assembly, odds
from rules.sixten.dealing import Role, deal
from rules.sixten.dice import Pool, Roll

RUNS = 15


def plan(scenes, gmcs):
    return [Role(s * gmcs + g, g, s) for s in range(scenes) for g in range(gmcs)]


def main():
    dice = Random(1)
    largest = Pool(20, 12)
    jobs = {
        "Deal 40 scenes of 10 GMCs": lambda: deal(plan(40, 10), dice),
        "Deal 200 scenes of 10 GMCs": lambda: deal(plan(200, 10), dice),
        f"Suggest sets for {largest}": lambda: assembly.hardest(Roll().extended(largest, dice)),
        "Set odds for 10d6/7d10, uncached": lambda: odds.at_least.__wrapped__(Pool(10, 7)),
        "Collision odds for 10d6/7d10, uncached": lambda: odds.forced_collision.__wrapped__(
            Pool(10, 7)
        ),
    }
    for name, job in jobs.items():
        median = statistics.median(timeit.repeat(job, number=1, repeat=RUNS))
        print(f"{name:42}{median * 1000:7.1f} ms")


if __name__ == "__main__":
    main()
