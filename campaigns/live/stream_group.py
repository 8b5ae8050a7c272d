"""The open streams of one campaign, whose frames are rendered together from one snapshot."""

import asyncio
import logging
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import Context
from dataclasses import dataclass, field
from functools import partial

from asgiref.sync import sync_to_async
from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, OperationalError, connection
from django.http import Http404, HttpRequest

from campaigns.access import StreamAccess
from campaigns.database.snapshots import snapshot
from campaigns.live.render_thread import render_thread

CHECK_SECONDS = 2  # the streams of a group fall quiet at about the same moment, and share a check

logger = logging.getLogger(__name__)


def event(name: str, html: str = "") -> bytes:
    """Every line break ends a field, so the HTML goes as one line."""
    line = html.encode().replace(b"\r", b" ").replace(b"\n", b" ")
    return b"event: %s\ndata: %s\n\n" % (name.encode(), line)


GONE = event("gone")
BROKEN = b""  # the stream ends, and the page polls until it has another


@dataclass(eq=False)
class Subscriber:
    """It holds only the latest event, so a slow stream skips to the latest state."""

    request: HttpRequest
    render: Callable[[StreamAccess], tuple[str, bool]]  # the region, and whether it is volatile
    volatile: bool = False
    latest: bytes = BROKEN
    has_news: asyncio.Event = field(default_factory=asyncio.Event)
    seat: int | None = None  # whose limit it counts against
    revision: int | None = None  # of the campaign, at its latest frame
    keeps_regions: bool = False  # so it is not sent those that are as they were

    def tell(self, news: bytes) -> None:
        self.latest = news
        self.has_news.set()

    def take(self) -> bytes:
        self.has_news.clear()
        news = self.latest
        self.latest = BROKEN
        return news


class StreamGroup:
    def __init__(self, campaign: int, loop: asyncio.AbstractEventLoop) -> None:
        self.campaign = campaign
        self.loop = loop
        self.subscribers: set[Subscriber] = set()
        self._due: set[Subscriber] = set()
        self._task: asyncio.Task[None] | None = None
        self._checking: asyncio.Task[None] | None = None  # the loop itself would not keep it
        self._checked_at = 0.0

    @property
    def viewers(self) -> set[Subscriber]:
        warnings.warn("viewers is now subscribers.", DeprecationWarning, stacklevel=2)
        return self.subscribers

    def refresh(self, subscribers: Iterable[Subscriber]) -> asyncio.Task[None]:
        self._due.update(subscribers)
        if self._task is None or self._task.done():
            # In the caller's context it would borrow the thread and connection of that request.
            self._task = self.loop.create_task(self._catch_up(), context=Context())
        return self._task

    def check_sign_ins(self) -> None:
        """While nothing happens. A sign-in can end with no write to the campaign.

        And on SQLite nobody tells this process of another's write, such as `countup import-notes`.
        """
        if self.loop.time() > self._checked_at + CHECK_SECONDS:
            self._checked_at = self.loop.time()
            self._checking = self.loop.create_task(self._check(), context=Context())

    async def _check(self) -> None:
        if lapsed := await sync_to_async(self._lapsed)(list(self.subscribers)):
            self.refresh(lapsed)

    def _lapsed(self, subscribers: list[Subscriber]) -> list[Subscriber]:
        with suppress(OperationalError, InterfaceError), self._access(subscribers) as access:
            revision = access.campaign.revision if access.campaign else None
            return [
                each
                for each in subscribers
                if access.own_seat(each.request) is None or each.revision not in (None, revision)
            ]
        return []

    def dismiss(self) -> None:
        for subscriber in self.subscribers:
            subscriber.tell(BROKEN)

    async def _catch_up(self) -> None:
        while due := list(self._due & self.subscribers):
            self._due.clear()
            frames = await render_thread.run(partial(self._render, due))
            for subscriber, news in zip(due, frames, strict=True):
                subscriber.tell(news)

    def _render(self, subscribers: list[Subscriber]) -> list[bytes]:
        try:
            with self._access(subscribers) as access:
                frames = [_frame(subscriber, access) for subscriber in subscribers]
                if access.campaign:  # what it loaded points back at it, and would linger
                    access.campaign.memo.clear()
                return frames
        except (OperationalError, InterfaceError):
            return [BROKEN] * len(subscribers)

    @contextmanager
    def _access(self, subscribers: list[Subscriber]) -> Iterator[StreamAccess]:
        try:
            with snapshot():
                yield StreamAccess(self.campaign, [each.request for each in subscribers])
        finally:
            if connection.vendor == "postgresql":  # back to the pool, which replaces a dead one
                connection.close()


def _frame(subscriber: Subscriber, access: StreamAccess) -> bytes:
    subscriber.revision = access.campaign.revision if access.campaign else None
    try:
        html, subscriber.volatile = subscriber.render(access)
    except (Http404, PermissionDenied):
        return GONE
    except (OperationalError, InterfaceError):
        raise
    except Exception:  # one page's fault must not stop the others
        logger.exception("Cannot render %s", subscriber.request.path)
        return BROKEN
    return event("frame", html)
