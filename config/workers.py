"""Several server processes on one socket. One that dies is replaced."""

import multiprocessing
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from multiprocessing.synchronize import Event

import django

from config import stopping

CHECK_SECONDS = 1


def _work(listener: socket.socket, host: str, ready: Event, lifeline: Connection) -> None:
    django.setup()
    from campaigns.web import addresses
    from config.server import Server

    def follow_the_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        server.stop()

    addresses.serving_on(host)
    server = Server(ready.set)
    threading.Thread(target=follow_the_parent, daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run([listener])


def run(listener: socket.socket, host: str, number: int, on_ready: Callable[[], None]) -> None:
    spawn = multiprocessing.get_context("spawn")
    stopped = threading.Event()
    ready = spawn.Event()
    # Workers stop when this closes, or the parent dies. On Windows, a signal would kill them.
    lifeline, held = spawn.Pipe(duplex=False)

    def started() -> BaseProcess:
        worker = spawn.Process(target=_work, args=(listener, host, ready, lifeline))
        worker.start()
        return worker

    signal.signal(signal.SIGINT, lambda *_: stopped.set())
    stopping.on_close(stopped.set)
    workers = [started() for _ in range(number)]
    announced = False
    while not stopped.wait(CHECK_SECONDS):
        workers = [each if each.is_alive() else started() for each in workers]
        if ready.is_set() and not announced:
            announced = True
            on_ready()
    held.close()
    for worker in workers:
        worker.join()
