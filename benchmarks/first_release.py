"""The processor's time for a beat, against the first release, which plays beside it by turns."""

import asyncio
import subprocess
import tempfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import psutil

from benchmarks.figures import Figure, ms
from benchmarks.servers import seat_tables, serving
from benchmarks.tables import WARM_UP, Table, watching
from tests.server import ROOT, Server

COMMIT = "98c5ff6"
NAME = "Processor time for a beat on 7 screens"


class Meter:
    def __init__(self, server: Server, table: Table) -> None:
        self.process = psutil.Process(server.process.pid)
        self.table = table
        self.seconds = 0.0
        self.beats = 0

    def _used(self) -> float:
        times = self.process.cpu_times()
        return float(times.user + times.system)

    async def play(self) -> None:
        """One tap. It counts if it was a beat, with whatever the server does just after."""
        beats, before = len(self.table.beats), self._used()
        await self.table.play(1)
        assert not self.table.lost, "An update did not reach a screen."
        if len(self.table.beats) > beats:
            self.seconds += self._used() - before
            self.beats += 1


async def _by_turns(
    old: Server, old_table: dict[str, Any], new: Server, new_table: dict[str, Any], number: int
) -> list[float]:
    async with watching(old, [old_table]) as [then], watching(new, [new_table]) as [now]:
        meters = [Meter(old, then), Meter(new, now)]
        for meter in meters:
            await meter.table.play(WARM_UP)
        while min(meter.beats for meter in meters) < number:
            for meter in meters:
                await meter.play()
    return [meter.seconds / meter.beats for meter in meters]


def measure(quick: bool) -> Iterator[Figure]:
    try:
        command = ["git", "archive", "--format=zip", COMMIT]
        zipped = subprocess.check_output(command, cwd=ROOT, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        yield Figure(NAME, f"NOT RUN: git has no commit {COMMIT}")
        return
    with tempfile.TemporaryDirectory(prefix="countup-bench-") as folder:
        ZipFile(BytesIO(zipped)).extractall(folder)
        with serving(source=Path(folder)) as old, serving() as new:
            [old_table], [new_table] = seat_tables(old, 1), seat_tables(new, 1)
            then, now = asyncio.run(_by_turns(old, old_table, new, new_table, 40 if quick else 400))
    yield Figure(NAME, ms(now))
    yield Figure(f"  at commit {COMMIT}", ms(then))
    yield Figure("  against that", f"{now / then:.2f}×", "at most 0.5×", now / then <= 0.5)
