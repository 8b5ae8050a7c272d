import pytest
from playwright.sync_api import expect

from tests.browser.patience import tap_again_if_held
from tests.browser.room import PATIENCE_MS, Room
from tests.server import Server, copy_data
from tests.visitor import Visitor

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def furnished(pristine_folder, tmp_path_factory):
    """A data folder with the host's account and the sample, and the host's cookies."""
    folder = tmp_path_factory.mktemp("furnished") / "data"
    copy_data(pristine_folder, folder)
    with Server(folder) as server:
        return folder, Visitor.host(server).cookies


@pytest.fixture
def room(browser, furnished, tmp_path, monkeypatch):
    tap_again_if_held(monkeypatch)
    folder, cookies = furnished
    copy_data(folder, tmp_path / "data")
    with Server(tmp_path / "data") as server:
        room = Room(browser, server, cookies)
        yield room
        room.close()
    assert room.faults == []
