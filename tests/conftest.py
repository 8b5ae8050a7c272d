import gc

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from campaigns.web import tunnel
from tests import ids
from tests.browser import chromium
from tests.keeping import checking_every_value
from tests.remembering import check_every_render
from tests.server import Server, copy_data
from tests.step.table import StepTable
from tests.table import Table

pytest_plugins = ["tests.tiers", "tests.chance", "tests.stack"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # a test process holds much, and at 700 it is walked again and again


@pytest.fixture
def db(db):
    ids.start_afresh()
    yield
    tunnel.forget()  # which is stored too, in a file


@pytest.fixture
def table(db, dice):
    return Table()


@pytest.fixture(params=["sixten", "step"])
def either(request, db, dice):
    """The same table, in each game."""
    return StepTable(dice) if request.param == "step" else Table()


@pytest.fixture(scope="session")
def pristine_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pristine") / "data"
    with Server(folder):
        pass
    (folder / "secret-key").unlink()
    return folder


@pytest.fixture
def data_folder(pristine_folder, tmp_path):
    """Migrated and with its static files, which are most of a first start, but with no account."""
    copy_data(pristine_folder, tmp_path / "data")
    return tmp_path / "data"


@pytest.fixture(scope="module")
def browser():
    """It closes with its module, as Django refuses queries while Playwright's event loop runs."""
    with sync_playwright() as playwright:
        found = chromium.launch(playwright)
        if found is None:
            pytest.skip("no Chromium, Chrome or Edge")
        yield found
        found.close()


@pytest.fixture(autouse=True)
def nothing_is_forgotten(monkeypatch):
    check_every_render(monkeypatch)


@pytest.fixture(autouse=True)
def nothing_is_stale(monkeypatch):
    with checking_every_value(monkeypatch):
        yield
