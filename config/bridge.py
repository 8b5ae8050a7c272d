"""Answers an ASGI request with Django's WSGI handler, on a thread that the caller chooses.

Django's ASGI handler gives each request a new thread and connection, for as long as a stream lasts,
and crosses to that thread several times. It also cancels a POST whose sender has gone, after which
`once` would have no answer for the tap's second try.
"""

import asyncio
import sys
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from contextlib import aclosing
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections

from campaigns.live.threads import threads

CHUNK = 2**18  # of a file, for each visit to a thread

Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]
Run = Callable[[Callable[[], Any]], Awaitable[Any]]

handler = get_wsgi_application()


async def answer(scope: Any, receive: Receive, run: Run, send: Send) -> None:
    """A request gets its thread once all of it is here, so a slow sender keeps nobody waiting."""
    with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
        while (message := await receive())["type"] == "http.request":
            body.write(message.get("body", b""))
            if not message.get("more_body"):
                break
        else:
            return
        start, response = await run(partial(_respond, _environ(scope, body)))
    if not response.streaming:
        await send(start)
        await send({"type": "http.response.body", "body": response.content})
        return
    try:
        await send(start)
        await _until_disconnect(_stream(response, send), receive)
    finally:
        response.close()


def _environ(scope: Any, body: IO[bytes]) -> dict[str, Any]:
    host, port = scope.get("server") or ("unknown", 0)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope.get("query_string", b"").decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
    }
    if client := scope.get("client"):
        environ["REMOTE_ADDR"] = client[0]
    for name, value in scope["headers"]:
        if b"_" in name:  # it could pass for the header with a hyphen, which a proxy has set
            continue
        key = "HTTP_" + name.decode("latin-1").upper().replace("-", "_")
        joint = "; " if name == b"cookie" else ","
        environ[key] = joint.join(filter(None, [environ.get(key), value.decode("latin-1")]))
    environ["CONTENT_TYPE"] = environ.pop("HTTP_CONTENT_TYPE", "")
    environ["CONTENT_LENGTH"] = str(body.tell())  # a body that came in chunks had no header
    body.seek(0)
    return environ


def _respond(environ: dict[str, Any]) -> tuple[dict[str, Any], Any]:
    start: dict[str, Any] = {"type": "http.response.start"}

    def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> Any:
        start["status"] = int(status.split()[0])
        start["headers"] = [
            (name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers
        ]

    response = handler(environ, start_response)
    if response.streaming:
        close_old_connections()
    else:
        response.close()
    return start, response


async def _stream(response: Any, send: Send) -> None:
    parts = aiter(response) if response.is_async else _read_aside(iter(response))
    async with aclosing(parts):
        async for part in parts:
            await send({"type": "http.response.body", "body": part, "more_body": True})
    await send({"type": "http.response.body"})


async def _read_aside(parts: Iterator[bytes]) -> AsyncGenerator[bytes, None]:
    def read() -> bytes:
        chunk = bytearray()
        while len(chunk) < CHUNK and (part := next(parts, None)) is not None:
            chunk += part
        return bytes(chunk)

    while chunk := await threads.aside(read):
        yield chunk


async def _until_disconnect(sending: Awaitable[None], receive: Receive) -> None:
    """Once a request is whole, all that can still come is word that its sender has gone."""
    sent = asyncio.ensure_future(sending)
    gone = asyncio.ensure_future(receive())
    try:
        await asyncio.wait([sent, gone], return_when=asyncio.FIRST_COMPLETED)
    finally:
        gone.cancel()
        sent.cancel()
    await asyncio.wait([sent])
    if not sent.cancelled():
        sent.result()
