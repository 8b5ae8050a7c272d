"""Server-sent events: the whole frame on connecting, and another whenever it differs."""

import asyncio
import zlib
from collections.abc import AsyncGenerator
from contextlib import aclosing

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

from campaigns.live.fragments import Fragment, SentFragments
from campaigns.live.hub import hub
from campaigns.live.stream_group import BROKEN, GONE, Subscriber, event

PING_SECONDS = 5  # static/js/connection.js gives up on a stream that is silent for much longer
PING = event("ping")
MOST_STREAMS = 12  # of one seat, in one process. A page that is refused one polls instead
# zlib looks back 8 KB, which is a frame or two. That takes 45 KB a stream, and its defaults 260 KB.
WINDOW_BITS = 13
MEMORY_LEVEL = 3
GZIP = 16  # added to the bits


def too_many() -> str:
    return f"A seat can have at most {MOST_STREAMS} streams open. Close one of its pages."


def stream(campaign: int, subscriber: Subscriber, compressed: bool = False) -> HttpResponseBase:
    if refusal := _refusal(campaign, subscriber):
        return HttpResponse(refusal, "text/plain; charset=utf-8", status=429)
    events = _events(campaign, subscriber)
    headers = {"X-Accel-Buffering": "no"}
    if compressed:
        events = _compressed(events)
        headers["Content-Encoding"] = "gzip"
    return StreamingHttpResponse(events, content_type="text/event-stream", headers=headers)


def _refusal(campaign: int, subscriber: Subscriber) -> str:
    if subscriber.seat and hub.streams_of(campaign, subscriber.seat) >= MOST_STREAMS:
        return too_many()
    return ""


async def _compressed(events: AsyncGenerator[bytes, None]) -> AsyncGenerator[bytes, None]:
    compressor = zlib.compressobj(wbits=GZIP + WINDOW_BITS, memLevel=MEMORY_LEVEL)
    async with aclosing(events):
        async for each in events:
            yield compressor.compress(each) + compressor.flush(zlib.Z_SYNC_FLUSH)
    yield compressor.flush()


async def _events(campaign: int, subscriber: Subscriber) -> AsyncGenerator[bytes, None]:
    # Streams that are asked for together all pass the first check, before any is admitted.
    if refusal := _refusal(campaign, subscriber):
        yield event("refused", refusal)
        return
    with hub.admit(campaign, subscriber) as group:
        sent = ""  # the last frame's digest
        fragments = SentFragments()
        while not hub.closed:
            try:
                async with asyncio.timeout(PING_SECONDS):
                    await subscriber.has_news.wait()
            except TimeoutError:
                if subscriber.volatile:
                    group.refresh([subscriber])
                group.check_sign_ins()
                yield PING
                continue
            news = subscriber.take()
            if news == BROKEN:
                return
            if not isinstance(news, Fragment):
                yield news
            elif news.digest == sent:
                yield PING
            else:
                sent = news.digest
                html = fragments.changes(news) if subscriber.keeps_regions else news.encoded()
                yield event("frame", html)
            if news == GONE:
                return
