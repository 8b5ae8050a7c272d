import asyncio
import json
import resource
import socket
import struct
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from config import connections, server
from tests.server import COUNTUP, Server
from tests.visitor import Visitor

ENDLESS = resource.RLIM_INFINITY
capacity = connections.capacity.__wrapped__


@pytest.mark.parametrize(
    ("limits", "raised", "held"),
    [
        ((256, ENDLESS), [(10_240, ENDLESS)], 9728),
        ((1024, 4096), [(4096, 4096)], 3584),
        ((256, 256), [], 128),
        ((20_000, ENDLESS), [], 19_488),
        ((ENDLESS, ENDLESS), [], 10_240),
    ],
)
def test_the_limit_on_descriptors_is_raised_as_far_as_is_allowed(monkeypatch, limits, raised, held):
    asked = []
    monkeypatch.setattr(connections, "DESCRIPTORS", 10_240)
    monkeypatch.setattr(resource, "getrlimit", lambda _: limits)
    monkeypatch.setattr(resource, "setrlimit", lambda _, new: asked.append(new))
    assert (capacity(), asked) == (held, raised)


def test_a_limit_that_cannot_be_raised_is_kept_to(monkeypatch):
    def refuse(*_):
        raise ValueError("current limit exceeds maximum limit")

    monkeypatch.setattr(resource, "getrlimit", lambda _: (256, ENDLESS))
    monkeypatch.setattr(resource, "setrlimit", refuse)
    assert capacity() == 128


def test_windows_gets_the_selector_loop_and_no_more_sockets_than_select_takes(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        config = server.Server(print).config
        held = capacity()
    assert config.loop == "asyncio:SelectorEventLoop"
    assert config.get_loop_factory() is asyncio.SelectorEventLoop
    assert held + 2 <= 512  # with the listener and the loop's own socket


@pytest.mark.parametrize(("number", "reports"), [(10054, 0), (10057, 0), (10055, 1), (None, 1)])
def test_an_aborted_connection_prints_no_traceback(number, reports):
    reported = []
    error = OSError()
    error.winerror = number
    loop = SimpleNamespace(default_exception_handler=reported.append)
    connections.report_unless_aborted(loop, {"exception": error})
    assert len(reported) == reports


@pytest.mark.slow
def test_with_256_descriptors_the_server_answers_through_a_crowd(data_folder):
    limited = ["sh", "-c", 'ulimit -n 256; exec "$@"', "sh", *COUNTUP]
    with Server(data_folder, limited) as running, ExitStack() as crowd:
        gm = Visitor.host(running)
        sees = gm.watch("/c/1/table/")

        def connect():
            return crowd.enter_context(socket.create_connection(("127.0.0.1", running.port), 30))

        def upload():
            line = connect()
            line.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
            return line

        def refusal_of(ask):
            """An earlier request can end a moment after its answer, and leave room for one more."""
            for _ in range(10):
                upload()
                if (answer := ask()).status == 503:
                    return answer.text
            return "It was never refused."

        for _ in range(50):
            with connect() as aborted:
                aborted.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        silent = [connect() for _ in range(300)]
        assert gm.post("/c/1/table/seats/1/rename/", name="Crowded").status == 200
        assert sees("Crowded")
        assert silent[0].recv(1) == b""

        for _ in range(90):
            upload()
        assert gm.post("/c/1/table/seats/1/rename/", name="No more streams").status == 200
        assert gm.get("/c/1/table/", Accept="text/event-stream").status == 503

        for _ in range(30):
            upload()
        said = "Countup is near its limit of 128 connections."
        refusal = refusal_of(lambda: gm.post("/c/1/table/seats/1/rename/", name="Full"))
        assert json.loads(refusal)["message"].startswith(said)
        assert refusal_of(lambda: gm.get("/")).startswith(said)

        crowd.close()
        assert any(gm.get("/healthz").status == 200 for _ in range(100))
        gm.post("/c/1/table/seats/1/rename/", name="Quiet again")
        assert sees("Quiet again")
