"""Several server processes on one socket. One that dies is replaced."""

import multiprocessing
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from multiprocessing.synchronize import Event

import django

CHECK_SECONDS = 1


def _work(listener: socket.socket, host: str, ready: Event) -> None:
    django.setup()
    from campaigns.web import addresses
    from config.server import Server

    def follow_the_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            server.should_exit = True

    addresses.serving_on(host)
    server = Server(ready.set)
    threading.Thread(target=follow_the_parent, daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run([listener])


def run(listener: socket.socket, host: str, number: int, on_ready: Callable[[], None]) -> None:
    spawn = multiprocessing.get_context("spawn")
    stopping = threading.Event()
    ready = spawn.Event()

    def started() -> BaseProcess:
        worker = spawn.Process(target=_work, args=(listener, host, ready))
        worker.start()
        return worker

    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: stopping.set())
    workers = [started() for _ in range(number)]
    announced = False
    while not stopping.wait(CHECK_SECONDS):
        workers = [each if each.is_alive() else started() for each in workers]
        if ready.is_set() and not announced:
            announced = True
            on_ready()
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join()
