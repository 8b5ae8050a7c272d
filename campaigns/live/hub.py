"""Tells the open streams of a campaign that it has changed."""

import asyncio
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from campaigns.live.stream_group import StreamGroup, Subscriber


class Hub:
    def __init__(self) -> None:
        self.closed = False
        self._groups: dict[int, StreamGroup] = {}
        self._lock = threading.Lock()

    @contextmanager
    def admit(self, campaign: int, subscriber: Subscriber) -> Iterator[StreamGroup]:
        with self._lock:
            if campaign not in self._groups:
                self._groups[campaign] = StreamGroup(campaign, asyncio.get_running_loop())
            group = self._groups[campaign]
        group.subscribers.add(subscriber)
        group.refresh([subscriber])
        try:
            yield group
        finally:
            group.subscribers.remove(subscriber)
            if not group.subscribers:
                with self._lock:
                    del self._groups[campaign]

    def room(self, campaign: int) -> StreamGroup | None:
        warnings.warn("room is now group.", DeprecationWarning, stacklevel=2)
        return self.group(campaign)

    def group(self, campaign: int) -> StreamGroup | None:
        with self._lock:
            return self._groups.get(campaign)

    def streams_of(self, campaign: int, seat: int) -> int:
        """From any thread."""
        group = self.group(campaign)
        return sum(each.seat == seat for each in list(group.subscribers)) if group else 0

    def announce(self, campaign: int, patience: float = 0) -> None:
        """From any thread but the server's own. Waits that long at most for the frames."""
        if group := self.group(campaign):
            rendered = threading.Event()

            def refresh() -> None:
                group.refresh(group.subscribers).add_done_callback(lambda _: rendered.set())

            with suppress(RuntimeError):  # the server has stopped
                group.loop.call_soon_threadsafe(refresh)
                rendered.wait(patience)

    def announce_all(self) -> None:
        for campaign in list(self._groups):
            self.announce(campaign)

    def close(self) -> None:
        self.closed = True
        for group in list(self._groups.values()):
            group.loop.call_soon_threadsafe(group.dismiss)


hub = Hub()
