import socket

import pytest

from tests.webhooks.hooks import Hooks
from tests.webhooks.stand_in import StandIn


@pytest.fixture(autouse=True)
def own_ports(monkeypatch):
    """Any look-up or connection fails the test, but for these ports of 127.0.0.1."""
    ports, strays = set(), []
    look_up, connect = socket.getaddrinfo, socket.socket.connect

    def check(host, port):
        if host != "127.0.0.1" or port not in ports:
            strays.append((host, port))
            raise OSError("Only the stand-in may be reached.")

    def checked_look_up(host, port, *more, **options):
        check(host, port)
        return look_up(host, port, *more, **options)

    def checked_connect(line, address):
        check(*address[:2])
        return connect(line, address)

    monkeypatch.setattr(socket, "getaddrinfo", checked_look_up)
    monkeypatch.setattr(socket.socket, "connect", checked_connect)
    yield ports
    assert strays == []


@pytest.fixture
def stand_in(own_ports):
    with StandIn() as server:
        own_ports.add(server.port)
        yield server


@pytest.fixture
def hooks(stand_in, settings):
    settings.PRIVATE_WEBHOOKS = True
    return Hooks(stand_in)
