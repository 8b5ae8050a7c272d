"""How many connections a process can hold, and what becomes of any more."""

import asyncio
import json
import sys
import time
from contextlib import suppress
from functools import cache
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_ON_WINDOWS = 500  # select() fails with over 512 sockets, which would end the event loop
# A Mac's hard limit reads as endless, but some refuse more than OPEN_MAX.
DESCRIPTORS = 10_240 if sys.platform == "darwin" else 65_536
FOR_FILES = 512  # each request opens the database, and an upload a file
SPARE = 24  # connections that streams leave for requests, and that requests leave for refusals
WSAECONNRESET = 10054
WSAENOTCONN = 10057


@cache
def capacity() -> int:
    """Raises the limit on descriptors first, which starts at 256 on a Mac."""
    if sys.platform == "win32":
        return MOST_ON_WINDOWS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return DESCRIPTORS
    wanted = DESCRIPTORS if hard == resource.RLIM_INFINITY else min(DESCRIPTORS, hard)
    if soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            soft = wanted
    return soft - min(soft // 2, FOR_FILES)


class Connection(H11Protocol):
    """uvicorn's own limit answers requests, but keeps any number of connections that send none."""

    answering = 0  # requests and streams, in the whole process

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.made_at = time.monotonic()
        self.app = self._answer
        if len(self.connections) > capacity():
            idle = [
                each for each in self.connections if isinstance(each, Connection) and each.is_idle
            ]
            oldest = min(idle, key=lambda each: each.made_at)
            self.connections.remove(oldest)
            oldest.transport.abort()

    @property
    def is_idle(self) -> bool:
        return self.cycle is None or self.cycle.response_complete

    async def _answer(self, scope: Any, receive: Any, send: Any) -> None:
        """Streams are refused first, so that those who have one can play on."""
        is_stream = (b"accept", b"text/event-stream") in scope["headers"]
        if Connection.answering >= capacity() - (2 * SPARE if is_stream else SPARE):
            await _refuse(scope, send)
            return
        Connection.answering += 1
        try:
            await self.config.loaded_app(scope, receive, send)
        finally:
            Connection.answering -= 1


def report_unless_aborted(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A visitor that left before it was accepted is no fault, but on Windows it is an error."""
    number = getattr(context.get("exception"), "winerror", None)
    if number not in (WSAECONNRESET, WSAENOTCONN):
        loop.default_exception_handler(context)


async def _refuse(scope: Any, send: Any) -> None:
    said = f"Countup is near its limit of {capacity()} connections. Close some pages and try again."
    kind = b"text/plain"
    if (b"hx-request", b"true") in scope["headers"]:
        kind = b"application/json"
        said = json.dumps({"message": said})
    headers = [(b"content-type", kind), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": said.encode()})
