"""What `config.turns` gave, for programs that use it. Countup has `campaigns.live.threads`."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

SECONDS = 0.1  # after which the next is let in, so that slow work holds nobody up for longer

Receive = Callable[[], Awaitable[Any]]

_turn = asyncio.Lock()


@contextmanager
def in_turn(receive: Receive) -> Iterator[Receive]:
    """A request joins the queue once all of it is here, so a slow sender keeps nobody waiting."""
    timers: list[asyncio.TimerHandle] = []

    def end() -> None:
        if timers:
            timers.pop().cancel()
            _turn.release()

    async def waited() -> Any:
        message = await receive()
        if message["type"] == "http.request" and not message.get("more_body"):
            await _turn.acquire()
            timers.append(asyncio.get_running_loop().call_later(SECONDS, end))
        return message

    try:
        yield waited
    finally:
        end()
