import os
import re
from functools import partial
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

django.setup(set_prefix=False)

from campaigns.live.threads import threads  # noqa: E402, for they need Django set up
from config import body_limits, bridge, stream_queue  # noqa: E402

MAX_MEGABYTES = body_limits.MEGABYTES + body_limits.WRAPPING
TOO_LARGE = body_limits.USUAL.answer
SLOW = re.compile(
    r"""
    /notes/import/
    | /(export|forecast|forecast/more|tune/search|tune/more|pictures/upload)/$
    | /notes/(sort/save|take-back|\d+/(delete|restore|branch/share))/$  # whole branches
    """,
    re.VERBOSE,
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    headers = dict(scope.get("headers", ()))
    length = int(headers.get(b"content-length", 0))
    limit = await body_limits.limit_for(scope, length)
    left = limit.size

    async def refuse() -> None:
        kind = (b"content-type", b"application/json")
        await send({"type": "http.response.start", "status": 413, "headers": [kind]})
        await send({"type": "http.response.body", "body": limit.answer})

    async def counted() -> Any:
        nonlocal left
        message = await receive()
        left -= len(message.get("body", b""))
        if left < 0:
            await refuse()
            return {"type": "http.disconnect"}
        return message

    is_stream = headers.get(b"accept") == b"text/event-stream" and scope["method"] == "GET"
    is_play = is_stream or scope["method"] == "POST" or b"live-stamp" in headers
    run = threads.in_turn if is_play and _is_quick(scope["path"]) else threads.aside
    serve = partial(bridge.answer, scope, counted, run)
    if length > left:
        await refuse()
    elif is_stream:
        await stream_queue.open_in_turn(headers.get(b"cookie", b""), serve, send)
    else:
        await serve(send)


def _is_quick(path: str) -> bool:
    """Anything slow would stall all that wait for their turn."""
    return "/c/" in path and not SLOW.search(path)
