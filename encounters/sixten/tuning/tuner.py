"""The process that takes a search on by one batch. It imports no Django."""

import time

from encounters.forecast import batches
from rules.sixten.fight.state import Conflict
from rules.sixten.forecast import Tactic
from rules.sixten.tuning.aims import Aim
from rules.sixten.tuning.search import Phase, Search, Searcher
from rules.state import State

BATCH_SECONDS = 1.5


class Wish(State, frozen=True):
    """All that the GM has asked for."""

    aim: Aim
    conflict: Conflict = Conflict.BATTLE
    party: Tactic = Tactic.SPREAD
    others: Tactic = Tactic.SPREAD
    rested: bool = False
    kept: tuple[int, ...] = ()  # the GMCs whose pins stay
    limits: dict[int, tuple[int, int]] = {}  # the fewest and the most, by a kind of extras' key


class Job(State, frozen=True):
    wish: Wish
    stamp: dict[str, str]  # of what the search rests on
    search: Search
    seconds: float = 0  # that the GM has waited


def batch(job: Job) -> Job:
    started = time.monotonic()
    search = job.search
    searcher = Searcher(search)
    while search.phase is not Phase.DONE:
        spent = time.monotonic() - started
        search = searcher.step(search, job.seconds + spent)
        if spent > BATCH_SECONDS:
            break
    return job.but(search=search)


def advance(job: Job) -> Job:
    """Starting the process counts too, and so does waiting for another table's batch."""
    started = time.monotonic()
    return batches.advance(job).but(seconds=job.seconds + time.monotonic() - started)


if __name__ == "__main__":
    batches.answer(Job, batch)
