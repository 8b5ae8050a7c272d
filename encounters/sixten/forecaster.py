"""Plays a batch of a forecast's fights in a process of its own, at low priority.

In the server's process they would hold Python's lock against every table. This module is that
process too, so it imports nothing but the rules.
"""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import msgspec

from rules.sixten.forecast import RUNS, Setup, Tally, one_more
from rules.state import State

FIRST_SECONDS = 0.2
BATCH_SECONDS = 1.0
MOST_SECONDS = 60.0  # a very large cast gets fewer runs, and a wider margin
PATIENCE = 60  # seconds that a batch may take on a machine that is busy

_one_at_a_time = threading.Lock()


class Job(State, frozen=True):
    setup: Setup
    tally: Tally = Tally()
    seconds: float = 0

    @property
    def progress(self) -> float:
        return min(1, max(self.tally.runs / RUNS, self.seconds / MOST_SECONDS))


def advance(job: Job) -> Job:
    with _one_at_a_time:
        done = subprocess.run(
            [sys.executable, "-m", __name__],
            input=msgspec.json.encode(job),
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[2],
            check=True,
            timeout=PATIENCE,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            process_group=None if os.name == "nt" else 0,  # so that Ctrl-C is for the server alone
        )
    return msgspec.json.decode(done.stdout, type=Job)


def _batch(job: Job) -> Job:
    started = time.monotonic()
    allowed = BATCH_SECONDS if job.tally.runs else FIRST_SECONDS
    tally = one_more(job.setup, job.tally)
    while tally.runs < RUNS and time.monotonic() - started < allowed:
        tally = one_more(job.setup, tally)
    return job.but(tally=tally, seconds=job.seconds + time.monotonic() - started)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(19)
    given = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    sys.stdout.buffer.write(msgspec.json.encode(_batch(given)))
