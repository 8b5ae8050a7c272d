"""One browser's streams open one at a time, so that a thousand at once crowd out nobody else."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any
from weakref import WeakValueDictionary

from campaigns.live.stream import MOST_STREAMS, too_many
from config.bridge import Send


class _Queue:
    def __init__(self) -> None:
        self.length = 0
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        self.length += 1
        try:
            async with self._turn:
                yield
        finally:
            self.length -= 1


_queues: WeakValueDictionary[bytes, _Queue] = WeakValueDictionary()  # by the browser's cookies


async def open_in_turn(
    cookies: bytes, serve: Callable[[Send], Awaitable[object]], send: Send
) -> None:
    """A stream's turn ends when its answer starts. Past the limit, Django is not even asked."""
    queue = _queues.setdefault(cookies, _Queue())
    if queue.length >= MOST_STREAMS:
        kind = (b"content-type", b"text/plain; charset=utf-8")
        await send({"type": "http.response.start", "status": 429, "headers": [kind]})
        await send({"type": "http.response.body", "body": too_many().encode()})
        return
    async with AsyncExitStack() as opening:
        await opening.enter_async_context(queue.turn())

        async def noticed(message: Any) -> None:
            await opening.aclose()
            await send(message)

        await serve(noticed)
