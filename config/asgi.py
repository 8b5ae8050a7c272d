import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

handler = get_asgi_application()


async def application(scope: Any, receive: Any, send: Any) -> None:
    """Django gives each request a thread until it ends. Streams last hours, so they share one."""
    if (b"accept", b"text/event-stream") in scope.get("headers", ()):
        await handler.handle(scope, receive, send)
    else:
        await handler(scope, receive, send)
