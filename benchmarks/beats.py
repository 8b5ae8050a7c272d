"""One table: from a tap until the last of its seven screens has the result."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from itertools import cycle
from statistics import median
from typing import Any

from benchmarks.figures import Figure, spread
from benchmarks.servers import seat_tables, serving
from benchmarks.tables import PAUSE, PLAYER, WARM_UP, Table, watching
from tests.server import Server

FLOOR = "floor"


async def _in_a_scene(table: Table, pc: int, amount: int) -> dict[str, float]:
    """The commonest taps outside a fight. Any event will do, as a screen with no change pings."""
    home = f"/c/{table.campaign}"
    took = {}
    wound = {"threshold": "hp", "amount": str(amount)}
    took["the GM changes a PC’s Hit Points"] = await table.tap(
        f"{home}/characters/{pc}/adjust/", wound, bool
    )
    await asyncio.sleep(PAUSE)
    took["a player rolls"] = await table.tap(
        f"{home}/characters/{pc}/roll/notice/cast/", {}, bool, by=PLAYER
    )
    await asyncio.sleep(PAUSE)
    took["a player uses the roll"] = await table.tap(f"{table.led_to}use/", {}, bool, by=PLAYER)
    await asyncio.sleep(PAUSE)
    return {name: seconds or 0 for name, seconds in took.items()}


async def _by_turns(
    server: Server, fight: dict[str, Any], scene: dict[str, Any], number: int
) -> tuple[Table, dict[str, list[float]]]:
    """So that the machine's changes of speed fall on all alike."""
    times: dict[str, list[float]] = defaultdict(list)
    amounts = cycle([-2, -3, 1])
    async with watching(server, [fight, scene]) as [table, talkers]:
        await table.play(WARM_UP)
        await _in_a_scene(talkers, scene["pc"], next(amounts))
        table.beats.clear()
        while len(table.beats) < number:
            times[FLOOR].append(await table.floor() or 0)
            await asyncio.sleep(PAUSE)
            await table.play(1)
            if len(times[FLOOR]) % 3 == 0:
                for name, took in (await _in_a_scene(talkers, scene["pc"], next(amounts))).items():
                    times[name].append(took)
            missed = table.lost + table.late + talkers.lost + talkers.late
            assert not missed, "An update did not reach a screen in time."
    return table, times


def measure(quick: bool) -> Iterator[Figure]:
    with serving() as server:
        fight, scene = seat_tables(server, 1, in_scenes=1)
        table, times = asyncio.run(_by_turns(server, fight, scene, 25 if quick else 200))
    beat = median(table.beats)
    floors = times.pop(FLOOR)
    ratio = beat / median(floors)
    size = median(table.beat_sizes) / 1000
    yield Figure("The floor", spread(floors))
    yield Figure("A beat of 4 against 6, on 7 screens", spread(table.beats))
    yield Figure("  against the floor", f"{ratio:.2f}×", "at most 3×", ratio <= 3)
    yield Figure("  on the wire", f"{size:.1f} KB", "at most 8 KB", size <= 8)
    for name, taps in times.items():
        ratio = median(taps) / beat
        yield Figure(f"In a scene, {name}", spread(taps))
        yield Figure("  against a beat", f"{ratio:.2f}×", "at most 1×", ratio <= 1)
