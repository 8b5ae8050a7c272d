"""Tells the open streams of a campaign that it has changed."""

import asyncio
import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Room:
    """The streams of one campaign, and what they have loaded of its latest revision."""

    listeners: dict[asyncio.Event, asyncio.AbstractEventLoop] = field(default_factory=dict)
    revision: int = -1
    loaded: dict[Hashable, Any] = field(default_factory=dict)

    def memo(self, revision: int) -> dict[Hashable, Any]:
        if revision != self.revision:
            self.revision, self.loaded = revision, {}
        return self.loaded


class Hub:
    def __init__(self) -> None:
        self.closed = False
        self._rooms: dict[int, Room] = {}
        self._lock = threading.Lock()

    @contextmanager
    def listen(self, campaign: int) -> Iterator[tuple[asyncio.Event, Room]]:
        """The event is only a flag, so a slow stream skips to the latest state."""
        changed = asyncio.Event()
        with self._lock:
            room = self._rooms.setdefault(campaign, Room())
            room.listeners[changed] = asyncio.get_running_loop()
        try:
            yield changed, room
        finally:
            with self._lock:
                del room.listeners[changed]
                if not room.listeners:
                    del self._rooms[campaign]

    def announce(self, campaign: int) -> None:
        """Safe from any thread."""
        with self._lock:
            listeners = list(self._rooms.get(campaign, Room()).listeners.items())
        for changed, loop in listeners:
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(changed.set)

    def announce_all(self) -> None:
        for campaign in list(self._rooms):
            self.announce(campaign)

    def close(self) -> None:
        self.closed = True
        self.announce_all()


hub = Hub()
