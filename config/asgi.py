import os
import re
from functools import partial
from typing import Any

from django.core.asgi import get_asgi_application

from config.request_queue import in_turn

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

handler = get_asgi_application()

from config import body_limits, disconnects, stream_queue  # noqa: E402, for they need Django set up

MAX_MEGABYTES = body_limits.MEGABYTES + body_limits.WRAPPING
TOO_LARGE = body_limits.USUAL.answer
SLOW = re.compile(
    r"""
    /notes/import/
    | /(export|forecast|forecast/more|pictures/upload)/$
    | /notes/(sort/save|take-back|\d+/(delete|restore|branch/share))/$  # whole branches
    """,
    re.VERBOSE,
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    """Django gives each request a thread until it ends. Streams last hours, so they share one."""
    headers = dict(scope.get("headers", ()))
    length = int(headers.get(b"content-length", 0))
    limit = await body_limits.limit_for(scope, length)
    left = limit.size
    if scope["method"] == "POST":
        receive, send = disconnects.heard_once_answered(receive, send)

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

    if length > left:
        await refuse()
    elif (
        headers.get(b"accept") == b"text/event-stream"
        and scope["method"] == "GET"
        and _is_quick(scope["path"])
    ):
        serve = partial(handler.handle, scope, counted)
        await stream_queue.open_in_turn(headers.get(b"cookie", b""), serve, send)
    elif scope["method"] == "POST" and _is_quick(scope["path"]):
        with in_turn(counted) as waited:
            await handler(scope, waited, send)
    else:
        await handler(scope, counted, send)


def _is_quick(path: str) -> bool:
    """Anything slow would stall all that share its thread or wait for its turn."""
    return "/c/" in path and not SLOW.search(path)
