"""Plays fights a batch at a time, each batch in a process of its own, at low priority.

In the server's process they would hold Python's lock against every table. That process imports this
module too, so it knows no Django.
"""

import threading
import time
from collections.abc import Callable
from subprocess import TimeoutExpired
from typing import Any, TypeVar

from campaigns import child_process
from rules.errors import RuleError
from rules.forecast import RUNS, Tally
from rules.state import State

FIRST_SECONDS = 0.2
BATCH_SECONDS = 1.0
MOST_SECONDS = 60.0  # a very large cast gets fewer runs, and a wider margin
PATIENCE = 60  # seconds that a batch may take on a machine that is busy
NICENESS = 19  # below everything else

_one_at_a_time = threading.Lock()


class Legend(State, frozen=True):
    """The words that go with a tally."""

    pcs: dict[int, str] = {}
    falling: str = "falling"  # what befalls a PC who is beaten
    hurt: str = ""  # who starts below their best


class ForecastJob(State, frozen=True):
    """Each game has its own kind, in a module that calls `answer` when it is run."""

    setup: Any
    tally: Tally = Tally()
    seconds: float = 0
    legend: Legend = Legend()

    @property
    def progress(self) -> float:
        return min(1, max(self.tally.runs / RUNS, self.seconds / MOST_SECONDS))


Job = TypeVar("Job", bound=State)
Forecast = TypeVar("Forecast", bound=ForecastJob)


def advance(job: Job) -> Job:
    """By one batch, in the module that the job's class is from."""
    try:
        with _one_at_a_time:
            return child_process.run(type(job).__module__, job, type(job), PATIENCE)
    except TimeoutExpired:
        raise RuleError("The computer is too busy for a forecast now. Try again later.") from None
    except child_process.Crashed:
        raise RuleError(
            "Playing the fights failed. The window that runs Countup shows why."
        ) from None


def answer(kind: type[Job], batch: Callable[[Job], Job]) -> None:
    """The child's side of `advance`."""
    child_process.answer(batch, kind, NICENESS)


def played_on(job: Forecast, one_more: Callable[[Any, Any], Tally]) -> Forecast:
    """The first batch is short, so that the page comes at once."""
    started = time.monotonic()
    allowed = BATCH_SECONDS if job.tally.runs else FIRST_SECONDS
    tally = one_more(job.setup, job.tally)
    while tally.runs < RUNS and time.monotonic() - started < allowed:
        tally = one_more(job.setup, tally)
    return job.but(tally=tally, seconds=job.seconds + time.monotonic() - started)
