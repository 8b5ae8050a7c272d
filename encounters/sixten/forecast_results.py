"""What a forecast's fights have come to so far."""

from dataclasses import dataclass
from fractions import Fraction

from campaigns.web.context import Context
from encounters.sixten import narration
from encounters.sixten.forecaster import Job
from rules.sixten import forecast
from rules.sixten.fight.state import Conflict, Fight
from rules.sixten.forecast import Tactic, Tally
from rules.wording import listed


@dataclass(frozen=True)
class Chance:
    label: str
    share: Fraction
    low: float
    high: float

    @classmethod
    def of(cls, label: str, hits: int, tally: Tally) -> "Chance":
        return cls(label, Fraction(hits, tally.runs), *forecast.interval(hits, tally.runs))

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
    conflict: Conflict
    party: Tactic
    others: Tactic
    job: str  # signed, for the page to send back; empty once the forecast is finished
    progress: int  # per cent
    runs: str
    most_runs: str
    most_rounds: int
    win: Chance
    stalls: Fraction
    falls: list[Chance]  # for each PC
    mean: str  # in rounds
    mean_margin: str
    lengths: list[tuple[int, Fraction, int]]
    hurt: str  # who starts below their maximum
    undealt: bool  # some GMC has no profile yet
    collision: str = ""  # what one costs


def forecast_results(job: Job, signed_job: str) -> ForecastResults:
    fight = job.setup.fight
    tally = job.tally
    mean, margin = tally.mean_rounds()
    pcs = [fighter for fighter in fight.cast if not fighter.is_gmc]
    return ForecastResults(
        conflict=fight.conflict,
        party=job.setup.party,
        others=job.setup.others,
        job=signed_job,
        progress=round(100 * job.progress),
        runs=f"{tally.runs:,}",
        most_runs=f"{forecast.RUNS:,}",
        most_rounds=forecast.MAX_ROUNDS,
        win=Chance.of("The party wins", tally.wins, tally),
        stalls=Fraction(tally.stalls, tally.runs),
        falls=[Chance.of(pc.name, tally.falls[pc.id], tally) for pc in pcs],
        mean=f"{mean:.1f}",
        mean_margin=f"{margin:.2f}",
        lengths=_lengths(tally),
        hurt=_hurt(fight),
        undealt=any(fighter.is_gmc and not fighter.profile for fighter in fight.cast),
        collision=narration.collision_price(fight.options, fight.conflict.threshold),
    )


def _lengths(tally: Tally) -> list[tuple[int, Fraction, int]]:
    """Each number of rounds, its share of the fights, and its bar's height in per cent."""
    tallest = max(tally.rounds.values())
    bars = []
    for rounds in range(min(tally.rounds), max(tally.rounds) + 1):
        fights = tally.rounds.get(rounds, 0)
        bars.append((rounds, Fraction(fights, tally.runs), 100 * fights // tallest))
    return bars


def _hurt(fight: Fight) -> str:
    hurt = []
    for fighter in fight.cast:
        track = fighter.sheet.thresholds[fight.conflict.threshold]
        if track.now < track.most:
            hurt.append(f"{fighter.name} at {track.now} of {track.most}")
    return listed(hurt)
