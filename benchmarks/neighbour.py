"""The campaign next door, whose people do things over HTTP as their browsers would."""

import asyncio
import html
import json
import re
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import aiohttp

from benchmarks.tables import PLAYER, signed

GM = 0
HIDDEN = re.compile(r'<input type="hidden"\s+name="([^"]*)"\s+value="([^"]*)"')


class Unexpected(Exception):
    """What should have been done was not, or what should have been refused was not."""


def expect(holds: object, what: str) -> None:
    if not holds:
        raise Unexpected(what)


@dataclass(frozen=True)
class Answer:
    status: int
    path: str  # after any redirects
    body: bytes

    def says(self, words: str) -> bool:
        return words.encode() in self.body

    def find(self, pattern: str) -> list[str]:
        return re.findall(pattern, self.body.decode())

    def hidden_fields(self, beside: str) -> dict[str, str]:
        """Of the form that has a field of this name."""
        forms = self.body.decode().split("<form")
        form = next((each for each in forms if f'name="{beside}"' in each), "")
        expect(form, f"the page has no field “{beside}”")
        fields = {name: html.unescape(value) for name, value in HIDDEN.findall(form)}
        fields.pop("csrfmiddlewaretoken", None)
        return fields


@dataclass
class Neighbour:
    client: aiohttp.ClientSession
    seated: dict[str, Any]

    def _headers(self, who: int) -> dict[str, str]:
        return signed(self.seated["screens"][who][1])

    def _url(self, path: str) -> str:
        return path if path.startswith("/") else f"/c/{self.seated['campaign']}/{path}"

    async def send(self, path: str, data: Any = None, who: int = GM) -> Answer:
        """A POST if there is data."""
        method = "GET" if data is None else "POST"
        headers = self._headers(who)
        async with self.client.request(method, self._url(path), data=data, headers=headers) as got:
            return Answer(got.status, got.url.path, await got.read())

    async def upload(self, path: str, field: str, name: str, data: bytes) -> Answer:
        form = aiohttp.FormData()
        form.add_field(field, BytesIO(data), filename=name)
        return await self.send(path, form)

    async def write_note(self, text: str) -> Answer:
        return await self.send("notes/new/", {"title": "A long one", "text": text}, PLAYER)

    async def add_scenes(self, number: int) -> list[str]:
        """Gives the address of each."""
        for _ in range(number):
            await self.send("scenes/add/", {"title": "A gallery"})
        ids = set((await self.send("scenes/")).find(r'data-scene="(\d+)"'))
        expect(len(ids) == number, "the scenes were not added")
        return [f"scenes/{pk}/" for pk in sorted(ids)]

    async def rows(self, campaign: str = "") -> dict[str, int]:
        """How many each table of its archive has."""
        with ZipFile(BytesIO((await self.send(f"{campaign}export/")).body)) as archive:
            rows: dict[str, int] = json.loads(archive.read("campaign.json"))["rows"]
        return rows

    async def watch(self, path: str, frames: asyncio.Queue[bytes], who: int = PLAYER) -> None:
        """Until the stream ends or is refused. Only the start of each frame is passed on."""
        headers = self._headers(who) | {"Accept": "text/event-stream"}
        async with self.client.get(self._url(path), headers=headers) as response:
            async for chunk in response.content.iter_any():
                if b"event: frame" in chunk:
                    frames.put_nowait(chunk[:100])
