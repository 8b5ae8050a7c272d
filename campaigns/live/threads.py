"""Taps and frames take turns on one lasting thread, which keeps its connection to the database.

The interpreter runs one at a time anyway. Let in together, each would hold a thread and a
connection while they fought over its lock and the database's, and all of them would finish late.

Work that takes too long keeps that thread, and the rest go on without it. So a page that is dear to
render, like a long note that has yet to be parsed, holds up nobody but its own table.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from django.db import connections

SECONDS = 0.1  # after which the next is let in
MOST_SPARES = 200

T = TypeVar("T")


class Threads:
    def __init__(self) -> None:
        self._lasting = ThreadPoolExecutor(1, "lasting")
        self._spares = ThreadPoolExecutor(MOST_SPARES, "spare")
        self._latest: Future[Any] | None = None  # on the lasting thread
        self._turns: WeakKeyDictionary[object, asyncio.Lock] = WeakKeyDictionary()

    async def in_turn(self, work: Callable[[], T]) -> T:
        async with self._turns.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
            done = asyncio.wrap_future(self._start(work))
            await asyncio.wait([done], timeout=SECONDS)
        return await done

    async def aside(self, work: Callable[[], T]) -> T:
        """For whatever is slow by nature, or no part of play."""
        return await asyncio.wrap_future(self._spares.submit(_then_disconnect, work))

    async def disconnect(self) -> None:
        await asyncio.wrap_future(self._lasting.submit(connections.close_all))

    def _start(self, work: Callable[[], T]) -> Future[T]:
        if self._latest and not self._latest.done():
            return self._spares.submit(_then_disconnect, work)
        self._latest = started = self._lasting.submit(work)
        return started


def _then_disconnect(work: Callable[[], T]) -> T:
    """A spare thread may not be used again for hours, and SQLite's connection keeps megabytes."""
    try:
        return work()
    finally:
        connections.close_all()


threads = Threads()
