"""Server-sent events: the whole region on connecting, and again whenever it differs."""

import asyncio
from collections.abc import AsyncIterator
from hashlib import blake2b

from django.http import StreamingHttpResponse

from campaigns.live.hub import hub
from campaigns.live.stream_group import BROKEN, GONE, Subscriber, event

PING_SECONDS = 5  # static/js/live.js gives up on a stream that is silent for much longer
PING = event("ping")


def stream(campaign: int, subscriber: Subscriber) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        _events(campaign, subscriber),
        content_type="text/event-stream",
        headers={"X-Accel-Buffering": "no"},
    )


async def _events(campaign: int, subscriber: Subscriber) -> AsyncIterator[bytes]:
    with hub.admit(campaign, subscriber) as group:
        sent = b""  # the last event's digest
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
            yield PING if sent == before else news
            if news == GONE:
                return
            news = b""
            yield news  # Django keeps the last part that it sent, and a frame is 10 to 20 KB
