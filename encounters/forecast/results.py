"""What a forecast's fights have come to so far."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from campaigns.web.context import Context
from characters.templatetags.ui import percent
from encounters.forecast.batches import ForecastJob
from rules import forecast
from rules.forecast import Tally


def chance_in_words(hits: int, runs: int) -> str:
    """What happened in every fight, or in none, is still not certain."""
    one_fight = ceil(100 / runs)
    if hits == runs:
        return f">{100 - one_fight}%"
    return percent(Fraction(hits, runs)) if hits else f"<{one_fight}%"


@dataclass(frozen=True)
class Chance:
    label: str
    share: Fraction
    low: float
    high: float
    words: str = ""

    @classmethod
    def of(cls, label: str, hits: int, tally: Tally) -> "Chance":
        runs = tally.runs
        low, high = forecast.interval(hits, runs)
        return cls(label, Fraction(hits, runs), low, high, chance_in_words(hits, runs))

    @property
    def margin(self) -> str:
        """In points, on its wider side."""
        return f"{100 * max(self.high - self.share, self.share - self.low):.1f}"

    @property
    def marks(self) -> dict[str, str]:
        values = {"share": float(self.share), "low": self.low, "high": self.high}
        return {name: f"{value:.1%}" for name, value in values.items()}


@dataclass(frozen=True)
class ForecastResults(Context):
    job: str  # signed, for the page to send back; empty once the forecast is finished
    progress: int  # per cent
    doing: str
    runs: str
    most_rounds: int
    win: Chance
    stalls: Fraction
    falling: str
    falls: list[Chance]  # for each PC
    deaths: list[Chance]  # for each PC who has died in any fight
    mean: str  # in rounds
    mean_margin: str
    lengths: list[tuple[int, Fraction, int]]
    hurt: str


def forecast_results(job: ForecastJob, signed_job: str) -> ForecastResults:
    tally = job.tally
    pcs = job.legend.pcs
    mean, margin = tally.mean_rounds()
    return ForecastResults(
        job=signed_job,
        progress=round(100 * job.progress),
        doing=f"Played {tally.runs:,} times of {forecast.RUNS:,}",
        runs=f"{tally.runs:,}",
        most_rounds=forecast.MAX_ROUNDS,
        win=Chance.of("The party wins", tally.wins, tally),
        stalls=Fraction(tally.stalls, tally.runs),
        falling=job.legend.falling,
        falls=[Chance.of(name, tally.falls[pc], tally) for pc, name in pcs.items()],
        deaths=[Chance.of(pcs[pc], hits, tally) for pc, hits in tally.deaths.items() if hits],
        mean=f"{mean:.1f}",
        mean_margin=f"{margin:.2f}",
        lengths=_lengths(tally),
        hurt=job.legend.hurt,
    )


def _lengths(tally: Tally) -> list[tuple[int, Fraction, int]]:
    """Each number of rounds, its share of the fights, and its bar's height in per cent."""
    tallest = max(tally.rounds.values())
    bars = []
    for rounds in range(min(tally.rounds), max(tally.rounds) + 1):
        fights = tally.rounds.get(rounds, 0)
        bars.append((rounds, Fraction(fights, tally.runs), 100 * fights // tallest))
    return bars
