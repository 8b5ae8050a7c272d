"""Server-sent events: the whole frame on connecting, and another whenever it differs."""

import asyncio
from collections.abc import AsyncIterator
from hashlib import blake2b

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

from campaigns.live.hub import hub
from campaigns.live.regions import SentRegions
from campaigns.live.stream_group import BROKEN, GONE, Subscriber, event

PING_SECONDS = 5  # static/js/connection.js gives up on a stream that is silent for much longer
PING = event("ping")
MOST_STREAMS = 12  # of one seat, in one process. A page that is refused one polls instead


def too_many() -> str:
    return f"A seat can have at most {MOST_STREAMS} streams open. Close one of its pages."


def stream(campaign: int, subscriber: Subscriber) -> HttpResponseBase:
    if refusal := _refusal(campaign, subscriber):
        return HttpResponse(refusal, "text/plain; charset=utf-8", status=429)
    return StreamingHttpResponse(
        _events(campaign, subscriber),
        content_type="text/event-stream",
        headers={"X-Accel-Buffering": "no"},
    )


def _refusal(campaign: int, subscriber: Subscriber) -> str:
    if subscriber.seat and hub.streams_of(campaign, subscriber.seat) >= MOST_STREAMS:
        return too_many()
    return ""


async def _events(campaign: int, subscriber: Subscriber) -> AsyncIterator[bytes]:
    # Streams that are asked for together all pass the first check, before any is admitted.
    if refusal := _refusal(campaign, subscriber):
        yield event("refused", refusal)
        return
    with hub.admit(campaign, subscriber) as group:
        sent = b""  # the last event's digest
        regions = SentRegions()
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
            before = sent
            sent = blake2b(news).digest()
            if sent == before:
                yield PING
            else:
                yield regions.leave_out(news) if subscriber.keeps_regions else news
            if news == GONE:
                return
            news = b""
            yield news  # Django keeps the last part that it sent, and a frame is 10 to 20 KB
