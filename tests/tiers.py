"""Which tests a run takes, and how many processes share them. See docs/testing.md."""

import os

import pytest
from django.db import connection

DATABASE_FIXTURES = {"db", "transactional_db"}

# These try a game's rules and wording through its pages. All that a database sees of them is JSON
# in a few columns, which the tours, the random evenings and the kept files try on both.
GAME_RULES = {
    "abilities",
    "clock",
    "encounters",
    "house_rules",
    "look",
    "play",
    "step",
    "toy",
    "tuning",
}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers(config):
    """Workers swallow what `-s` should show, and are slower to start than one test is to run."""
    usual = yield
    is_one_test = len(config.args) == 1 and "::" in config.args[0]
    return 0 if is_one_test or config.option.capture == "no" else usual


def is_slow(item):
    if item.get_closest_marker("slow"):
        return True
    return "browser" in item.fixturenames and not item.get_closest_marker("journey")


def is_for_both_databases(item):
    """Unless it is slow: a slow test says for itself that a database could change its result."""
    mark = item.get_closest_marker("django_db")
    uses_one = mark or DATABASE_FIXTURES & set(item.fixturenames)
    commits = "transactional_db" in item.fixturenames or (mark and mark.kwargs.get("transaction"))
    is_a_repeat = hasattr(item, "callspec") and item.callspec.params.get("either") == "step"
    could_differ = commits or not (item.path.parent.name in GAME_RULES or is_a_repeat)
    return item.get_closest_marker("only") or (uses_one and could_differ and not is_slow(item))


def suits_the_database(item):
    mark = item.get_closest_marker("only")
    return mark is None or mark.args[0] == connection.vendor


def takes_every_tier(config):
    """Whoever picks tests, by any means, gets what they picked."""
    options = config.option
    names_paths = config.args_source == pytest.Config.ArgsSource.ARGS
    picks_failures = config.getoption("lf", default=False)
    return options.all or names_paths or options.keyword or options.markexpr or picks_failures


@pytest.hookimpl(tryfirst=True)  # so that `-m` sees the marks that are added here
def pytest_collection_modifyitems(config, items):
    items[:] = filter(suits_the_database, items)
    for item in items:
        if is_slow(item):
            item.add_marker("slow")
        if is_for_both_databases(item):
            item.add_marker("database")
    if not takes_every_tier(config):
        config.hook.pytest_deselected(items=list(filter(is_slow, items)))
        items[:] = [item for item in items if not is_slow(item)]


def pytest_terminal_summary(terminalreporter, config):
    if not takes_every_tier(config):
        terminalreporter.write_line("These were the quick tests. Add --all for the slow ones too.")
    skipped = terminalreporter.stats.get("skipped", [])
    in_chromium = [report.nodeid for report in skipped if "test_engines" not in report.nodeid]
    if any(name.startswith(("tests/browser/", "tests/accessibility/")) for name in in_chromium):
        terminalreporter.write_sep("!", "THE BROWSER TESTS WERE SKIPPED", red=True, bold=True)
        terminalreporter.write_line(
            "No browser was found or could be downloaded, so no page was tested in one. "
            "Install Chromium, Chrome or Edge, or name one in COUNTUP_BROWSER."
        )


def pytest_sessionfinish(session):
    """The reports of every worker reach the main process, whose exit code is the run's."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("COUNTUP_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
