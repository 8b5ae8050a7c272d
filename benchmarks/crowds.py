"""Many tables in a fight at once, against one."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from statistics import median
from typing import Any

import psutil

from benchmarks.figures import Figure, ms, spread
from benchmarks.servers import seat_tables, serving
from benchmarks.tables import LATE, WARM_UP, Table, watching
from tests.server import POSTGRES, Server

MEGABYTES = 200


@dataclass(frozen=True)
class Load:
    tables: int
    period: float  # between one table's actions
    seconds: float

    def __str__(self) -> str:
        return f"{self.tables} tables, each acting every {self.period:g} s"


@dataclass(frozen=True)
class Outcome:
    beats: list[float]
    actions: int
    late: int
    lost: int
    megabytes: float

    @property
    def losses(self) -> Figure:
        counted = f"{self.lost} and {self.late} of {self.actions}"
        met = not (self.lost or self.late)
        return Figure(f"  updates lost, and later than {LATE} s", counted, "none", met)


async def _alone(server: Server, seated: dict[str, Any], number: int) -> list[float]:
    async with watching(server, [seated]) as [table]:
        await table.play(WARM_UP)
        table.beats.clear()
        while len(table.beats) < number and not table.lost:
            await table.play(1)
        return table.beats


async def _crowd(server: Server, seated: list[dict[str, Any]], load: Load) -> Outcome:
    """Each table keeps its own time, so some taps fall together, as they would."""
    dice = Random(610)
    process = psutil.Process(server.process.pid)
    peak = 0

    async def play(table: Table, began: float) -> None:
        due = began + dice.uniform(0, load.period)
        while due < began + load.seconds and not table.lost:
            await asyncio.sleep(due - time.monotonic())
            await table.act()
            due += load.period

    async with watching(server, seated) as tables:
        for table in tables:
            await table.act()  # everyone rolls, and the count begins
        playing = asyncio.gather(*(play(table, time.monotonic()) for table in tables))
        while not playing.done():
            processes = [process, *process.children()]
            peak = max(peak, sum(each.memory_info().rss for each in processes))
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.shield(playing), 0.5)
    return Outcome(
        [took for table in tables for took in table.beats],
        sum(table.actions for table in tables),
        sum(table.late for table in tables),
        sum(table.lost for table in tables),
        peak / 1e6,
    )


def _lighter(server: Server, seated: list[dict[str, Any]]) -> Iterator[Figure]:
    """No goal, but a machine that the full load swamps shows here what it can carry."""
    load = Load(50, 5, 30)
    crowd = asyncio.run(_crowd(server, seated[: load.tables], load))
    yield Figure(f"  with only {load.tables} tables", spread(crowd.beats))


def on_sqlite(quick: bool) -> Iterator[Figure]:
    load = Load(10, 1, 3) if quick else Load(100, 5, 60)
    with serving() as server:
        seated = seat_tables(server, load.tables + 1)
        if not quick:  # a server with so many tables is past its first start, which migrates
            server.stop()
            server.start()
        beats = asyncio.run(_alone(server, seated.pop(), 25 if quick else 200))
        crowd = asyncio.run(_crowd(server, seated, load))
        lighter = [] if quick else list(_lighter(server, seated))
    ratio = median(crowd.beats) / median(beats)
    yield Figure(f"SQLite, {load}", spread(crowd.beats))
    yield Figure(
        f"  against one table’s {ms(median(beats))}", f"{ratio:.2f}×", "at most 3×", ratio <= 3
    )
    yield crowd.losses
    memory = f"{crowd.megabytes:.0f} MB"
    yield Figure("  memory", memory, f"under {MEGABYTES} MB", crowd.megabytes < MEGABYTES)
    yield from lighter


def on_postgresql(quick: bool) -> Iterator[Figure]:
    load = Load(10, 0.5, 3) if quick else Load(200, 5, 60)
    if not POSTGRES:
        yield Figure(f"PostgreSQL, {load}", "NOT RUN: set COUNTUP_TEST_POSTGRES")
        return
    with serving(postgresql=True) as server:
        seated = seat_tables(server, load.tables)
        crowd = asyncio.run(_crowd(server, seated, load))
        lighter = [] if quick else list(_lighter(server, seated))
    yield Figure(f"PostgreSQL, {load}", spread(crowd.beats))
    yield crowd.losses
    yield Figure("  memory of 2 workers and their parent", f"{crowd.megabytes:.0f} MB")
    yield from lighter
