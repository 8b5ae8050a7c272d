import os

import pytest
from django.db import connection
from hypothesis import settings

from campaigns import door
from campaigns.templatetags.fragments import Remember
from tests.rules.rollers import LoadedDice
from tests.table import Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def dice(monkeypatch):
    monkeypatch.setattr(door, "dice", LoadedDice())
    return door.dice


@pytest.fixture
def table(db, dice):
    return Table()


def pytest_collection_modifyitems(items):
    def suits(item):
        mark = item.get_closest_marker("only")
        return mark is None or mark.args[0] == connection.vendor

    items[:] = filter(suits, items)


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if any(report.nodeid.startswith(("tests/browser/", "tests/looks/")) for report in skipped):
        terminalreporter.write_sep("!", "THE BROWSER TESTS WERE SKIPPED", red=True, bold=True)
        terminalreporter.write_line(
            "No browser was found or could be downloaded, so no page was tested in one. "
            "Install Chromium, Chrome or Edge, or name one in COUNTUP_BROWSER."
        )


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("COUNTUP_NO_SKIPS") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def nothing_is_forgotten(monkeypatch):
    """Each {% remember %} must name all that its body uses."""
    remembered = Remember.render

    def checked(node, context):
        html = remembered(node, context)
        with context.push(node.values(context)):
            assert html == node.nodelist.render(context)
        return html

    monkeypatch.setattr(Remember, "render", checked)
