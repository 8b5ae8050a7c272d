import pytest
from playwright.sync_api import expect

from tests.browser.patience import tap_again_if_held
from tests.browser.room import Room
from tests.server import Server

expect.set_options(timeout=20_000)


@pytest.fixture
def room(browser, data_folder, monkeypatch):
    tap_again_if_held(monkeypatch)
    with Server(data_folder) as server:
        room = Room(browser, server)
        yield room
        room.close()
    assert room.faults == []
