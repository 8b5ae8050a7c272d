"""Server-sent events: the whole frame on connecting, and another whenever it differs."""

import asyncio
from collections.abc import AsyncGenerator

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

from campaigns.live.compression import gzipped
from campaigns.live.fragments import Fragment, SentFragments
from campaigns.live.hub import hub
from campaigns.live.stream_group import BROKEN, GONE, Subscriber, event

PING_SECONDS = 5  # static/js/connection.js gives up on a stream that is silent for much longer
PING = event("ping")
MOST_STREAMS = 12  # of one seat, in one process. A page that is refused one polls instead


def too_many() -> str:
    return f"A seat can have at most {MOST_STREAMS} streams open. Close one of its pages."


def stream(campaign: int, subscriber: Subscriber, compressed: bool = False) -> HttpResponseBase:
    if refusal := _refusal(campaign, subscriber):
        return HttpResponse(refusal, "text/plain; charset=utf-8", status=429)
    events = _events(campaign, subscriber)
    headers = {"X-Accel-Buffering": "no"}
    if compressed:
        events = gzipped(events)
        # A proxy that packed it anew might hold events back.
        headers |= {"Content-Encoding": "gzip", "Cache-Control": "no-transform"}
    return StreamingHttpResponse(events, content_type="text/event-stream", headers=headers)


def _refusal(campaign: int, subscriber: Subscriber) -> str:
    if subscriber.seat and hub.streams_of(campaign, subscriber.seat) >= MOST_STREAMS:
        return too_many()
    return ""


async def _events(campaign: int, subscriber: Subscriber) -> AsyncGenerator[bytes, None]:
    # Streams that are asked for together all pass the first check, before any is admitted.
    if refusal := _refusal(campaign, subscriber):
        yield event("refused", refusal)
        return
    with hub.admit(campaign, subscriber) as group:
        html_of = SentFragments().changes if subscriber.keeps_regions else Fragment.encoded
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
            else:
                is_same = subscriber.sent is not None and subscriber.sent.digest == news.digest
                subscriber.sent = news
                yield PING if is_same else event("frame", html_of(news))
            if news == GONE:
                return
