"""What a GM can ask of a fight, and whether a tally bears it out."""

from fractions import Fraction
from math import inf, prod, sqrt
from statistics import NormalDist

from rules.forecast import Z
from rules.sixten.forecast import Tally
from rules.state import LabelledEnum, State
from rules.wording import counted

MOST_ROUNDS = 12
MOST_CASUALTIES = 0.35  # in an easy fight
FEWEST_FRIGHTS = 0.65
MOST_STALLS = 0.05
PROBABLY = 0.75
SHARE_UNIT = 0.1  # a miss of this much in a chance is as bad as one of the leeway in rounds


class Difficulty(LabelledEnum):
    EASY = "easy"
    CLOSE = "close"
    DESPERATE = "desperate"

    @property
    def wins(self) -> tuple[float, float]:
        """The party's chance, from and to."""
        return WINS[self]


WINS = {
    Difficulty.EASY: (0.9, inf),
    Difficulty.CLOSE: (0.6, 0.8),
    Difficulty.DESPERATE: (0.25, 0.45),
}


class Aim(State, frozen=True):
    difficulty: Difficulty
    rounds: int | None = None
    frightening: bool = False  # the first round costs some PC half of what they have

    def __str__(self) -> str:
        words = f"{'an' if self.difficulty is Difficulty.EASY else 'a'} {self.difficulty} fight"
        if self.rounds:
            words += f" of about {counted(self.rounds, 'round')}"
        return f"{words} with a frightening start" if self.frightening else words


class Measure(LabelledEnum):
    WINS = "wins"
    CASUALTIES = "casualties"
    ROUNDS = "rounds"
    FRIGHTS = "frights"
    STALLS = "stalls"


class Check(State, frozen=True):
    """One part of an aim, and what the fights came to."""

    measure: Measure
    value: float  # rounded as it is shown, so that a verdict never belies its figure
    error: float  # the standard one
    low: float = -inf
    high: float = inf
    unit: float = SHARE_UNIT

    @property
    def is_met(self) -> bool:
        return self.low <= self.value <= self.high

    @property
    def likelihood(self) -> float:
        """That it would be met over very many fights."""
        spread = NormalDist(self.value, self.error)
        return spread.cdf(self.high) - spread.cdf(self.low)

    @property
    def miss(self) -> float:
        return max(0, self.low - self.value, self.value - self.high) / self.unit


def leeway(rounds: int) -> float:
    """How far the average may be from "about" that many."""
    return max(0.5, rounds / 5)


def checks(aim: Aim, tally: Tally) -> list[Check]:
    def share(measure: Measure, hits: int, low: float = -inf, high: float = inf) -> Check:
        smoothed = (hits + 0.5) / (tally.runs + 1)  # so that none in a few is not taken for never
        error = sqrt(smoothed * (1 - smoothed) / tally.runs)
        return Check(measure, round(Fraction(100 * hits, tally.runs)) / 100, error, low, high)

    found = [share(Measure.WINS, tally.wins, *aim.difficulty.wins)]
    if aim.difficulty is Difficulty.EASY:
        found.append(share(Measure.CASUALTIES, tally.casualties, high=MOST_CASUALTIES))
    if aim.rounds:
        mean, margin = tally.mean_rounds()
        error = max(margin / Z, 1 / tally.runs)
        off = leeway(aim.rounds)
        low, high = round(aim.rounds - off, 1), round(aim.rounds + off, 1)
        found.append(Check(Measure.ROUNDS, round(mean, 1), error, low, high, unit=off))
    if aim.frightening:
        found.append(share(Measure.FRIGHTS, tally.frights, low=FEWEST_FRIGHTS))
    if tally.stalls:
        found.append(share(Measure.STALLS, tally.stalls, high=MOST_STALLS))
    return found


def is_met(aim: Aim, tally: Tally) -> bool:
    return all(each.is_met for each in checks(aim, tally))


def likelihood(aim: Aim, tally: Tally) -> float:
    return prod(each.likelihood for each in checks(aim, tally))


def is_borne_out(aim: Aim, tally: Tally) -> bool:
    """Met by enough, in enough fights, that more of them would probably agree."""
    return is_met(aim, tally) and likelihood(aim, tally) >= PROBABLY


def miss(aim: Aim, tally: Tally) -> float:
    return sum(each.miss for each in checks(aim, tally))
