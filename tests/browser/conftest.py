import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.room import Room
from tests.server import COUNTUP, Server

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        found = chromium.launch(playwright)
        if found is None:
            pytest.skip("no Chromium, Chrome or Edge")
        yield found
        found.close()


@pytest.fixture
def command():
    return COUNTUP


@pytest.fixture
def room(browser, tmp_path, command):
    with Server(tmp_path / "data", command) as server:
        room = Room(browser, server)
        yield room
        room.close()
    assert room.faults == []
