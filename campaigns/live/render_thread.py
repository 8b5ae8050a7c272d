"""Frames are rendered on one thread, a campaign at a time, unless one campaign's take too long.

That one keeps the thread, and the others go on without it. So a page that is dear to render, like
a long note that has yet to be parsed, holds up nobody but its own table.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from django.db import connections

SECONDS = 0.1  # after which the next campaign is let in
MOST_SPARES = 8

T = TypeVar("T")


class RenderThread:
    def __init__(self) -> None:
        self._usual = ThreadPoolExecutor(1, "frames")
        self._spares = ThreadPoolExecutor(MOST_SPARES, "spare frames")
        self._latest: Future[Any] | None = None  # on the usual thread
        self._turns: WeakKeyDictionary[object, asyncio.Lock] = WeakKeyDictionary()

    async def run(self, render: Callable[[], T]) -> T:
        async with self._turns.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
            rendered = asyncio.wrap_future(self._start(render))
            await asyncio.wait([rendered], timeout=SECONDS)
        return await rendered

    async def disconnect(self) -> None:
        """At a stop. The usual thread keeps its connection open between frames."""
        await asyncio.wrap_future(self._usual.submit(connections.close_all))

    def _start(self, render: Callable[[], T]) -> Future[T]:
        if self._latest and not self._latest.done():
            return self._spares.submit(partial(_then_disconnect, render))
        self._latest = started = self._usual.submit(render)
        return started


def _then_disconnect(render: Callable[[], T]) -> T:
    """A spare thread is seldom used, and SQLite's connection would keep megabytes."""
    try:
        return render()
    finally:
        connections.close_all()


render_thread = RenderThread()
