"""The open streams of one campaign, whose frames are rendered together from one snapshot."""

import asyncio
import logging
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial

from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, OperationalError, connection
from django.http import Http404, HttpRequest
from django.utils.encoding import force_bytes

from campaigns.access import StreamAccess
from campaigns.database.kept import KeptValues
from campaigns.database.snapshots import snapshot
from campaigns.live.fragments import Fragment
from campaigns.live.threads import threads
from campaigns.web import view_as

CHECK_SECONDS = 2  # the streams of a group fall quiet at about the same moment, and share a check

logger = logging.getLogger(__name__)


def event(name: str, html: str | bytes = "") -> bytes:
    """Every line break ends a field, so the HTML goes as one line."""
    line = force_bytes(html).replace(b"\r", b" ").replace(b"\n", b" ")
    return b"event: %s\ndata: %s\n\n" % (name.encode(), line)


GONE = event("gone")
BROKEN = b""  # the stream ends, and the page polls until it has another

News = Fragment | bytes  # a frame, or any other event


@dataclass(eq=False)
class Subscriber:
    """It holds only the latest event, so a slow stream skips to the latest state."""

    request: HttpRequest
    render: Callable[
        [StreamAccess], tuple[Fragment | str, bool]
    ]  # the frame, and whether it is volatile
    volatile: bool = False
    latest: News = BROKEN
    has_news: asyncio.Event = field(default_factory=asyncio.Event)
    seat: int | None = None  # whose limit it counts against
    revision: int | None = None  # of the campaign, at its latest frame
    keeps_regions: bool = False  # so it is not sent those that are as they were
    sent: Fragment | None = None  # the last frame, whose fragments are remembered while it is held

    def tell(self, news: News) -> None:
        self.latest = news
        self.has_news.set()

    def take(self) -> News:
        self.has_news.clear()
        news = self.latest
        self.latest = BROKEN
        return news


class StreamGroup:
    def __init__(self, campaign: int, loop: asyncio.AbstractEventLoop) -> None:
        self.campaign = campaign
        self.loop = loop
        self.subscribers: set[Subscriber] = set()
        self.kept = KeptValues()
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
            self._task = self.loop.create_task(self._catch_up())
        return self._task

    def check_sign_ins(self) -> None:
        """While nothing happens. A sign-in can end with no write to the campaign.

        And on SQLite nobody tells this process of another's write, such as `countup import-notes`.
        """
        if self.loop.time() > self._checked_at + CHECK_SECONDS:
            self._checked_at = self.loop.time()
            self._checking = self.loop.create_task(self._check())

    async def _check(self) -> None:
        if lapsed := await threads.in_turn(partial(self._lapsed, list(self.subscribers))):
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
            frames = await threads.in_turn(partial(self._render, due))
            for subscriber, news in zip(due, frames, strict=True):
                subscriber.tell(news)

    def _render(self, subscribers: list[Subscriber]) -> list[News]:
        if any(each.revision is None for each in subscribers):
            self.kept.empty()  # its page has just read afresh, and must not be shown anything older
        self.kept.drop_strays()
        try:
            with self._access(subscribers) as access:
                if access.campaign is None:
                    return [GONE] * len(subscribers)
                self.kept.move_to(access.campaign.revision)
                frames = [self._frame_from_kept(subscriber, access) for subscriber in subscribers]
                access.campaign.memo.clear()  # what it loaded points back at it, and would linger
                return frames
        except (OperationalError, InterfaceError):
            return [BROKEN] * len(subscribers)

    def _frame_from_kept(self, subscriber: Subscriber, access: StreamAccess) -> News:
        """A preview's addresses are not for the other streams, so it keeps nothing."""
        with nullcontext() if view_as.seat_in(subscriber.request) else self.kept.in_use():
            return _frame(subscriber, access)

    @contextmanager
    def _access(self, subscribers: list[Subscriber]) -> Iterator[StreamAccess]:
        try:
            with snapshot():
                yield StreamAccess(self.campaign, [each.request for each in subscribers])
        finally:
            if connection.vendor == "postgresql":  # back to the pool, which replaces a dead one
                connection.close()


def _frame(subscriber: Subscriber, access: StreamAccess) -> News:
    subscriber.revision = access.campaign.revision if access.campaign else None
    try:
        frame, subscriber.volatile = subscriber.render(access)
    except (Http404, PermissionDenied):
        return GONE
    except (OperationalError, InterfaceError):
        raise
    except Exception:  # one page's fault must not stop the others
        logger.exception("Cannot render %s", subscriber.request.path)
        return BROKEN
    return frame if isinstance(frame, Fragment) else Fragment(frame, {})
