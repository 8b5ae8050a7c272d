"""From the fights so far, the hunch that a lineup on the mark would have."""

from collections.abc import Sequence
from math import log
from random import Random
from statistics import fmean
from typing import NamedTuple

from rules.sixten.forecast import Tally
from rules.sixten.tuning import aims
from rules.sixten.tuning.aims import Aim, Difficulty
from rules.sixten.tuning.hunches import Hunch

# How fast the log-odds of each move with its hunch, as measured on a few casts.
WINS_SLOPE = -5.5
CASUALTIES_SLOPE = 3.5
FRIGHTS_SLOPE = 5.0
# Where to aim when there is a bound on one side only.
EASY_WINS = 0.97
EASY_CASUALTIES = 0.1
FRIGHTS = 0.85

LEEWAY = Hunch(threat=0.07, bulk=0.12, opening=0.1)  # as near as a hunch can be trusted


class _Point(NamedTuple):
    """How often something happened, to a lineup with this hunch."""

    hunch: float
    hits: int
    runs: int
    nearness: float  # of that lineup to the aim, since a hunch holds best close by


def goal(aim: Aim, played: Sequence[tuple[Hunch, Tally]], dice: Random) -> Hunch:
    """It is shaken a little, so that a search does not stick."""
    wins = []
    casualties = []
    frights = []
    bulks = []
    for hunch, tally in played:
        nearness = 1 / (1 + aims.miss(aim, tally)) ** 2
        wins.append(_Point(hunch.threat, tally.wins, tally.runs, nearness))
        casualties.append(_Point(hunch.threat, tally.casualties, tally.runs, nearness))
        frights.append(_Point(hunch.opening, tally.frights, tally.runs, nearness))
        bulks.append(hunch.bulk + log((aim.rounds or 1) / tally.mean_rounds()[0]))

    if aim.difficulty is Difficulty.EASY:
        threat = _level(casualties, EASY_CASUALTIES, CASUALTIES_SLOPE)
        if any(each.hits < each.runs for each in wins):
            threat = min(threat, _level(wins, EASY_WINS, WINS_SLOPE))
    else:
        threat = _level(wins, fmean(aim.difficulty.wins), WINS_SLOPE)
    bulk = fmean(bulks, [each.runs * each.nearness for each in wins])
    exact = threat, bulk, _level(frights, FRIGHTS, FRIGHTS_SLOPE)
    return Hunch(*(dice.gauss(each, off / 2) for each, off in zip(exact, LEEWAY, strict=True)))


def _level(points: Sequence[_Point], share: float, slope: float) -> float:
    """The hunch at which it would happen in this share of fights.

    A point where it always or never happened says only which way to go.
    """

    def estimate(point: _Point) -> float:
        odds = (point.hits + 0.5) / (point.runs - point.hits + 0.5)
        return point.hunch + (log(share / (1 - share)) - log(odds)) / slope

    if telling := [each for each in points if 0 < each.hits < each.runs]:
        weights = [it.nearness * it.hits * (it.runs - it.hits) / it.runs for it in telling]
        return fmean(map(estimate, telling), weights)
    floors = [estimate(each) for each in points if bool(each.hits) == (slope < 0)]
    ceilings = [estimate(each) for each in points if bool(each.hits) != (slope < 0)]
    if floors and ceilings:
        return (max(floors) + min(ceilings)) / 2
    return max(floors) if floors else min(ceilings)
