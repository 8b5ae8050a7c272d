"""A table's seven screens: the GM's page, four phones, a TV and the shared screen in a window."""

import asyncio
import re
import secrets
import time
import zlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import aiohttp

from tests.frames import made_whole
from tests.server import Server

CSRF = "b" * 32
GM, PLAYER, TV = 0, 2, 6  # among a table's screens
LATE = 10  # seconds, after which an update is as good as lost
WARM_UP = 10  # actions
PAUSE = 0.03  # between taps, so that none waits for the last one's tidying up
PATIENCE = 60  # after which it is given up
PLACE = re.compile(rb'data-round="(\d+)" data-shown="(\d+)"')
BEAT = re.compile(rb'hx-post="([^"]*)">\s*<input type="hidden" name="beat" value="([^"]*)"')
ONWARD = re.compile(rb'id="(?:defaults|next-round)-\d+"[^>]* hx-post="([^"]*)"')
# As a browser asks. The first release knows neither, and sends whole frames.
STREAM = {"Accept": "text/event-stream", "Accept-Encoding": "gzip"}
CHANGES = {"changed-regions": ""}


def signed(session: str) -> dict[str, str]:
    return {"Cookie": f"countup_session={session}; countup_csrf={CSRF}", "X-CSRFToken": CSRF}


class Table:
    def __init__(self, client: aiohttp.ClientSession, campaign: int, screens: list[Any]) -> None:
        self.client = client
        self.campaign = campaign
        self.screens = screens
        self.latest = [b""] * len(screens)  # the event that each screen had last
        self.frame = b""  # the GM's
        self.changed = asyncio.Event()
        self.beats: list[float] = []
        self.taps: list[float] = []  # beats or not
        self.led_to = ""  # by the last tap
        self.received = 0  # bytes, on all screens
        self.beat_sizes: list[int] = []
        self.actions = self.late = self.lost = 0

    async def watch(self, screen: int) -> None:
        page, session = self.screens[screen]
        async with self.client.get(
            f"/c/{self.campaign}/{page}",
            params=CHANGES,
            headers=signed(session) | STREAM,
            auto_decompress=False,
        ) as response:
            response.raise_for_status()
            is_zipped = "Content-Encoding" in response.headers
            unzip = zlib.decompressobj(wbits=31).decompress if is_zipped else bytes
            unread = b""
            async for chunk in response.content.iter_any():
                self.received += len(chunk)
                *events, unread = (unread + unzip(chunk)).split(b"\n\n")
                for event in events:
                    self._hear(screen, event)

    def _hear(self, screen: int, event: bytes) -> None:
        if screen == GM and event.startswith(b"event: frame"):
            self.frame = made_whole(event.decode(), self.frame.decode()).encode()
        if self.latest[screen] == b"" or not event.startswith(b"event: ping"):
            self.latest[screen] = event
            self.changed.set()

    async def all_have(self, wanted: Callable[[bytes], object]) -> None:
        while not all(map(wanted, self.latest)):
            self.changed.clear()
            await self.changed.wait()

    async def tap(
        self, url: str, data: dict[str, str], wanted: Callable[[bytes], object], by: int = GM
    ) -> float | None:
        """How long it took the last screen to have the result, or None if one never did."""

        async def post() -> None:
            headers = signed(self.screens[by][1]) | {"Idempotency-Key": secrets.token_hex()}
            async with self.client.post(url, data=data, headers=headers) as response:
                response.raise_for_status()
                self.led_to = response.headers.get("HX-Redirect", "")

        self.latest = [b""] * len(self.screens)
        self.actions += 1
        began = time.perf_counter()
        try:
            async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as tasks:
                tasks.create_task(post())
                await self.all_have(wanted)
                took = time.perf_counter() - began
        except* (TimeoutError, aiohttp.ClientError):
            took = None
        if took is None:
            self.lost += 1
            return None
        self.late += took > LATE
        self.taps.append(took)
        return took

    async def floor(self) -> float | None:
        return await self.tap(f"/c/{self.campaign}/floor/", {}, lambda event: b"floor" in event)

    async def act(self) -> None:
        """Whatever the GM's page offers next. Only beats are timed."""
        if beat := BEAT.search(self.frame):
            place = PLACE.search(self.frame)
            assert place
            mark = b'data-round="%s" data-shown="%d"' % (place[1], int(place[2]) + 1)
            url = beat[1].decode()
            data = {"beat": beat[2].decode()}
            before = self.received
            if took := await self.tap(url, data, lambda event: mark in event):
                self.beats.append(took)
                self.beat_sizes.append(self.received - before)
        else:
            onward = ONWARD.search(self.frame)
            assert onward, "The GM's page offers no way on."
            await self.tap(onward[1].decode(), {}, PLACE.search)

    async def play(self, taps: int) -> None:
        for _ in range(taps):
            await self.act()
            await asyncio.sleep(PAUSE)


def client_of(server: Server) -> aiohttp.ClientSession:
    # Idle connections are dropped before the server would drop them, as a POST is never retried.
    return aiohttp.ClientSession(
        server.url(""),
        connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=2),
        timeout=aiohttp.ClientTimeout(),
        cookie_jar=aiohttp.DummyCookieJar(),
    )


@asynccontextmanager
async def tables_on(
    client: aiohttp.ClientSession, seated: list[dict[str, Any]]
) -> AsyncIterator[list[Table]]:
    tables = [Table(client, each["campaign"], each["screens"]) for each in seated]
    streams = []
    try:
        for table in tables:
            streams += [asyncio.create_task(table.watch(n)) for n in range(len(table.screens))]
            await asyncio.wait_for(table.all_have(bool), PATIENCE)
        yield tables
    finally:
        for stream in streams:
            stream.cancel()
        await asyncio.gather(*streams, return_exceptions=True)


@asynccontextmanager
async def watching(server: Server, seated: list[dict[str, Any]]) -> AsyncIterator[list[Table]]:
    async with client_of(server) as client, tables_on(client, seated) as tables:
        yield tables
