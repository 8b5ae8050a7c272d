import json
import os
from typing import Any

from django.core.asgi import get_asgi_application

from config.request_queue import in_turn

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

handler = get_asgi_application()


MAX_MEGABYTES = 210  # of one request, which Django spools to disk before any view can refuse it
TOO_LARGE = json.dumps({"message": f"That is over the limit of {MAX_MEGABYTES - 10} MB."}).encode()


async def application(scope: Any, receive: Any, send: Any) -> None:
    """Django gives each request a thread until it ends. Streams last hours, so they share one."""
    headers = dict(scope.get("headers", ()))
    left = MAX_MEGABYTES * 2**20

    async def refuse() -> None:
        kind = (b"content-type", b"application/json")
        await send({"type": "http.response.start", "status": 413, "headers": [kind]})
        await send({"type": "http.response.body", "body": TOO_LARGE})

    async def counted() -> Any:
        nonlocal left
        message = await receive()
        left -= len(message.get("body", b""))
        if left < 0:
            await refuse()
            return {"type": "http.disconnect"}
        return message

    if int(headers.get(b"content-length", 0)) > left:
        await refuse()
    elif (
        headers.get(b"accept") == b"text/event-stream"
        and scope["method"] == "GET"
        and _is_quick(scope["path"])
    ):
        await handler.handle(scope, counted, send)
    elif scope["method"] == "POST" and _is_quick(scope["path"]):
        with in_turn(counted) as waited:
            await handler(scope, waited, send)
    else:
        await handler(scope, counted, send)


def _is_quick(path: str) -> bool:
    """Anything slow would stall all that share its thread or wait for its turn."""
    return "/c/" in path and not path.endswith(("/export/", "/forecast/", "/forecast/more/"))
