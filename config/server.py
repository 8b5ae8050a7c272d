"""Serving the site with uvicorn."""

import errno
import gc
import os
import socket
import sys
from collections.abc import Callable

import uvicorn
from django.conf import settings

from campaigns.live import pg_notify
from campaigns.live.hub import hub
from campaigns.web import addresses

# A tap lets go of the interpreter at each of its queries, and then waits this long for any busy
# thread to give it back. At Python's usual 5 ms, that adds up to more than a second.
SWITCH_SECONDS = 0.0005


class CannotListen(Exception):
    pass


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name != "nt":  # on Windows this would let two servers share the port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise CannotListen(f"Port {port} is taken. Choose another with --port.") from None
        raise CannotListen(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    addresses.serving_on(host)
    return listener


class Server(uvicorn.Server):
    def __init__(self, on_ready: Callable[[], None], access_log: bool = False) -> None:
        self.on_ready = on_ready
        super().__init__(
            uvicorn.Config(
                "config.asgi:application",
                lifespan="off",
                ws="none",
                log_level="info" if access_log else "warning",
                forwarded_allow_ips=settings.PROXIES,
                timeout_graceful_shutdown=5,
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        pg_notify.start()
        # What is loaded by now stays, and a frame makes thousands of objects that die with it.
        gc.collect()
        gc.freeze()
        gc.set_threshold(10_000)
        sys.setswitchinterval(SWITCH_SECONDS)
        self.on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """uvicorn waits for open responses, and a stream would never end by itself."""
        hub.close()
        await super().shutdown(sockets)
