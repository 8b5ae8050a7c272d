"""Server-sent events: the whole region on connecting, and again whenever it differs."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from asgiref.sync import sync_to_async
from django.db import InterfaceError, OperationalError, connection
from django.http import StreamingHttpResponse

from campaigns.live.hub import Room, hub

PING_SECONDS = 5  # static/js/live.js gives up on a stream that is silent for much longer

# Gives the region's HTML and whether it is volatile, or None once the viewer may not see it.
Render = Callable[[Room], tuple[str, bool] | None]


def stream(campaign: int, render: Render) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        _events(campaign, render),
        content_type="text/event-stream",
        headers={"X-Accel-Buffering": "no"},
    )


async def _events(campaign: int, render: Render) -> AsyncIterator[str]:
    with hub.listen(campaign) as (changed, room):
        sent, volatile = None, True
        while not hub.closed:
            if changed.is_set() or volatile:
                changed.clear()
                try:
                    frame = await sync_to_async(_rendered)(render, room)
                except (OperationalError, InterfaceError):
                    return  # the page says that it is out of touch, and tries again
                if frame is None:
                    yield _event("gone")
                    return
                html, volatile = frame
                if html != sent:
                    sent = html
                    yield _event("frame", html)
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), PING_SECONDS)
            yield _event("ping")


def _rendered(render: Render, room: Room) -> tuple[str, bool] | None:
    try:
        return render(room)
    finally:
        if connection.vendor == "postgresql":  # back to the pool, which replaces a dead one
            connection.close()


def _event(name: str, html: str = "") -> str:
    """Every line break ends a field, so the HTML goes as one line, without its indentation."""
    line = " ".join(filter(None, map(str.strip, html.replace("\r", "\n").split("\n"))))
    return f"event: {name}\ndata: {line}\n\n"
