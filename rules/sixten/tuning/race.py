"""Lineups race for a place among the offers. Each is played for as long as it shows promise."""

from collections.abc import Sequence
from random import Random

from rules.sixten import forecast
from rules.sixten.tuning import aims, lineups
from rules.sixten.tuning.aims import Aim
from rules.sixten.tuning.steering import Steering, Trial

HEAT = 12  # fights at a time
FEWEST_RUNS = 60  # before a lineup can be trusted
MOST_RUNS = 192
SURE = 0.93  # the likelihood of meeting the aim at which a lineup has its place
# The likelihood that keeps a lineup in the race, after one heat and near its last.
FIRST_BAR = 0.3
LAST_BAR = 0.75


def after_a_heat(
    steering: Steering, trials: Sequence[Trial], wanted: int, seed: str
) -> list[Trial] | None:
    """None if nothing is left to learn. It starts with as many lineups as are `wanted`."""
    aim = steering.aim
    placed = [each.lineup for each in sure_of(steering, trials)]
    running = [
        each
        for each in trials
        if each.tally.runs < MOST_RUNS
        and not any(steering.are_alike(each.lineup, other) for other in placed)
    ]

    def lead(trial: Trial) -> float:
        bar = FIRST_BAR + (LAST_BAR - FIRST_BAR) * trial.tally.runs / MOST_RUNS
        return aims.likelihood(aim, trial.tally) - bar

    chosen = max((each for each in running if lead(each) > 0), key=lead, default=None)
    if chosen is None or len(trials) < wanted:
        dice = Random(f"{seed} {sum(each.tally.runs for each in trials)}")
        if lineup := steering.next_lineup(trials, placed, dice):
            return [*trials, _played(steering, Trial(lineup), f"{seed} {len(trials)}")]
        chosen = min(running, key=lambda each: _rank(steering, each), default=None)
    if chosen is None:
        return None
    return [
        _played(steering, each, f"{seed} {place}") if each is chosen else each
        for place, each in enumerate(trials)
    ]


def _played(steering: Steering, trial: Trial, seed: str) -> Trial:
    """These dice are the search's own. No forecast has them."""
    setup = lineups.setup_of(steering.scope, trial.lineup)
    dice = Random(f"{seed} heat {trial.tally.runs}")
    tally = trial.tally
    for _ in range(HEAT):
        tally = forecast.one_more(setup, tally, dice)
    return trial.but(tally=tally)


def sure_of(steering: Steering, trials: Sequence[Trial]) -> list[Trial]:
    trusted = (each for each in trials if each.tally.runs >= FEWEST_RUNS)
    sure = [each for each in trusted if aims.likelihood(steering.aim, each.tally) >= SURE]
    return _unlike(steering, sure)


def shows_promise(aim: Aim, trials: Sequence[Trial]) -> bool:
    return any(aims.likelihood(aim, each.tally) >= FIRST_BAR for each in trials)


def leaders(steering: Steering, trials: Sequence[Trial], number: int) -> list[Trial]:
    """The best. They are unlike each other, if there are enough that are."""
    ranked = sorted(trials, key=lambda each: _rank(steering, each))
    unlike = _unlike(steering, ranked)
    return [*unlike, *(each for each in ranked if each not in unlike)][:number]


def _rank(steering: Steering, trial: Trial) -> tuple[float, float]:
    """A few lucky fights count for less than many good ones."""
    tally = trial.tally
    trust = tally.runs / (tally.runs + HEAT)
    return -round(trust * aims.likelihood(steering.aim, tally), 2), aims.miss(steering.aim, tally)


def _unlike(steering: Steering, trials: Sequence[Trial]) -> list[Trial]:
    kept: list[Trial] = []
    for trial in trials:
        if not any(steering.are_alike(trial.lineup, each.lineup) for each in kept):
            kept.append(trial)
    return kept
