"""A table taps steadily, while another campaign on its server does the heaviest things it can."""

import asyncio
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from statistics import median

import aiohttp
import psutil

from benchmarks.burdens import BURDENS
from benchmarks.figures import Figure, ms, spread
from benchmarks.neighbour import Neighbour, Unexpected
from benchmarks.servers import descriptors, seat_tables, serving
from benchmarks.tables import Table, client_of, tables_on
from tests.server import POSTGRES, Server

TIMES = 20
MEGABYTES = 600
DESCRIPTORS = 256  # as a program has on macOS, unless it asks for more
SAMPLE_SECONDS = 0.05
GOAL = f"{TIMES}×, {MEGABYTES} MB"


@contextmanager
def _memory_of(server: Server) -> Iterator[list[int]]:
    """Gives a list that fills with the bytes that it and its children hold."""
    process = psutil.Process(server.process.pid)
    samples = [0]
    done = threading.Event()

    def sample() -> None:
        while not done.wait(SAMPLE_SECONDS):
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                samples.append(sum(each.memory_info().rss for each in family))

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        done.set()


class Bystander:
    """The table that should not notice."""

    def __init__(self, server: Server, table: Table) -> None:
        self.server = server
        self.table = table
        self.quiet = 0.0
        self.figures: list[Figure] = []

    async def settle(self, taps: int) -> None:
        await self.table.play(taps // 4)
        self.table.taps.clear()
        await self.table.play(taps)
        self.quiet = median(self.table.taps)
        self.figures.append(Figure("  a tap, with nothing beside it", spread(self.table.taps)))

    @asynccontextmanager
    async def timed(self, name: str) -> AsyncIterator[None]:
        table = self.table
        table.taps.clear()
        table.lost = 0
        over = asyncio.Event()

        async def tap() -> None:
            while not over.is_set():
                await table.play(1)
            await table.play(2)  # some work is left until after the answer

        with _memory_of(self.server) as samples:
            tapping = asyncio.create_task(tap())
            try:
                yield
            finally:
                over.set()
                await tapping
                self.figures.append(self._figure(name, max(samples) / 1e6))

    def _figure(self, name: str, megabytes: float) -> Figure:
        if self.table.lost:
            return Figure(f"  {name}", f"{self.table.lost} lost, {megabytes:.0f} MB", GOAL, False)
        worst = max(self.table.taps)
        measured = f"{worst / self.quiet:.1f}× ({ms(worst)}), {megabytes:.0f} MB"
        met = worst <= TIMES * self.quiet and megabytes < MEGABYTES
        return Figure(f"  {name}", measured, GOAL, met)


async def _figures(server: Server, quick: bool) -> AsyncIterator[Figure]:
    seated = seat_tables(server, len(BURDENS) + 1)
    async with client_of(server) as client, tables_on(client, seated[:1]) as [table]:
        bystander = Bystander(server, table)
        await bystander.settle(20 if quick else 100)
        for burden, others in zip(BURDENS, seated[1:], strict=True):
            try:
                more = await burden(Neighbour(client, others), bystander.timed, quick)
                bystander.figures += more or []
            except (Unexpected, aiohttp.ClientError, TimeoutError) as fault:
                said = f"    {str(fault) or type(fault).__name__}"
                bystander.figures.append(Figure(said, "", "done, or refused", met=False))
            while bystander.figures:
                yield bystander.figures.pop(0)


def _as_they_come(figures: AsyncIterator[Figure]) -> Iterator[Figure]:
    async def following() -> Figure | None:
        return await anext(figures, None)

    with asyncio.Runner() as runner:
        while figure := runner.run(following()):
            yield figure


def _on(postgresql: bool, quick: bool) -> Iterator[Figure]:
    """One process on either database, since that is where two tables can hold each other up."""
    with descriptors(DESCRIPTORS), serving(postgresql, workers=1) as server, descriptors(4096):
        yield from _as_they_come(_figures(server, quick))
        if complaints := server.errors.read_text().splitlines():
            yield Figure("  lines of errors from the server", str(len(complaints)), "none", False)
            yield Figure(f"    {complaints[-1][:100]}", "")
            server.errors.write_text("")


def measure(quick: bool) -> Iterator[Figure]:
    yield Figure("SQLite, the worst tap beside another campaign", "")
    yield from _on(postgresql=False, quick=quick)
    if POSTGRES:
        yield Figure("PostgreSQL, the same", "")
        yield from _on(postgresql=True, quick=quick)
    else:
        yield Figure("PostgreSQL, the same", "NOT RUN: set COUNTUP_TEST_POSTGRES")
