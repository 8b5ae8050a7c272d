"""Server-sent events: the whole region on connecting, and again whenever it differs."""

import asyncio
from collections.abc import AsyncIterator

from django.http import StreamingHttpResponse

from campaigns.live.hub import hub
from campaigns.live.room import BROKEN, GONE, Viewer, event

PING_SECONDS = 5  # static/js/live.js gives up on a stream that is silent for much longer
PING = event("ping")


def stream(campaign: int, viewer: Viewer) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        _events(campaign, viewer),
        content_type="text/event-stream",
        headers={"X-Accel-Buffering": "no"},
    )


async def _events(campaign: int, viewer: Viewer) -> AsyncIterator[bytes]:
    with hub.admit(campaign, viewer) as room:
        sent = None
        while not hub.closed and sent != GONE:
            try:
                async with asyncio.timeout(PING_SECONDS):
                    await viewer.has_news.wait()
            except TimeoutError:
                if viewer.volatile:
                    room.refresh([viewer])
                yield PING
                continue
            viewer.has_news.clear()
            if viewer.latest == BROKEN:
                return
            repeats, sent = viewer.latest == sent, viewer.latest
            yield PING if repeats else sent
