"""Serving the site with uvicorn."""

import asyncio
import errno
import gc
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from django.conf import settings
from django.db import DatabaseError, connection

from campaigns import allocator
from campaigns.live import pg_notify
from campaigns.live.hub import hub
from campaigns.live.threads import threads
from campaigns.web import addresses
from config import connections, stopping

# A tap lets go of the interpreter at each of its queries, and then waits this long for any busy
# thread to give it back. At Python's usual 5 ms, that adds up to more than a second.
SWITCH_SECONDS = 0.0005
BACKLOG = 2048
ACCEPTED_AT_ONCE = 16  # each takes a descriptor before it can be counted
FINISH_SECONDS = 5  # for the requests under way at a stop
FINISH_SECONDS_ON_WINDOWS = 3  # which ends the process 5 seconds after its window closes


class CannotListen(Exception):
    pass


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name != "nt":  # on Windows this would let two servers share the port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
        listener.listen(BACKLOG)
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
        on_windows = sys.platform == "win32"
        super().__init__(
            uvicorn.Config(
                "config.asgi:application",
                # Windows' usual loop closes the listening socket at one aborted connection.
                loop="asyncio:SelectorEventLoop" if on_windows else "auto",
                http=connections.Connection,
                backlog=ACCEPTED_AT_ONCE,
                lifespan="off",
                ws="none",
                log_level="info" if access_log else "warning",
                forwarded_allow_ips=settings.PROXIES,
                timeout_graceful_shutdown=FINISH_SECONDS_ON_WINDOWS
                if on_windows
                else FINISH_SECONDS,
            )
        )

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        """uvicorn raises its signal again once it has stopped, which must not end the process."""
        allocator.keep_little()
        connections.capacity()
        stopping.on_close(self.stop)
        try:
            super().run(sockets)
        finally:
            _fold_in_the_wal()

    def stop(self) -> None:
        self.should_exit = True

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_exception_handler(connections.report_unless_aborted)
        await super().startup(sockets)
        for listener in sockets or []:  # asyncio has one number for both
            listener.listen(BACKLOG)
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
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                await threads.disconnect()


def _fold_in_the_wal() -> None:
    """SQLite does so when its last connection closes, but a busy thread may still have one."""
    if connection.vendor == "sqlite":
        with suppress(DatabaseError), connection.cursor() as cursor:  # a full disk keeps the -wal
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
