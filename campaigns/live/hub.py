"""Tells the open streams of a campaign that it has changed."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from campaigns.live.stream_group import StreamGroup, Subscriber


class Hub:
    def __init__(self) -> None:
        self.closed = False
        self._rooms: dict[int, StreamGroup] = {}
        self._lock = threading.Lock()

    @contextmanager
    def admit(self, campaign: int, viewer: Subscriber) -> Iterator[StreamGroup]:
        with self._lock:
            if campaign not in self._rooms:
                self._rooms[campaign] = StreamGroup(campaign, asyncio.get_running_loop())
            room = self._rooms[campaign]
        room.viewers.add(viewer)
        room.refresh([viewer])
        try:
            yield room
        finally:
            room.viewers.remove(viewer)
            if not room.viewers:
                with self._lock:
                    del self._rooms[campaign]

    def room(self, campaign: int) -> StreamGroup | None:
        with self._lock:
            return self._rooms.get(campaign)

    def announce(self, campaign: int, patience: float = 0) -> None:
        """From any thread but the server's own. Waits that long at most for the frames."""
        if room := self.room(campaign):
            rendered = threading.Event()

            def refresh() -> None:
                room.refresh(room.viewers).add_done_callback(lambda _: rendered.set())

            with suppress(RuntimeError):  # the server has stopped
                room.loop.call_soon_threadsafe(refresh)
                rendered.wait(patience)

    def announce_all(self) -> None:
        for campaign in list(self._rooms):
            self.announce(campaign)

    def close(self) -> None:
        self.closed = True
        for room in list(self._rooms.values()):
            room.loop.call_soon_threadsafe(room.dismiss)


hub = Hub()
