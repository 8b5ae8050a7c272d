"""Every page, with long and non-Latin names and all its folds open."""

import pickle
import subprocess
import sys

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from filelock import FileLock

from tests import areas
from tests.accessibility.page_viewer import PageViewer
from tests.browser.room import LAPTOP, PHONE, scrolls_sideways
from tests.server import ROOT, environment

pytestmark = pytest.mark.slow

# Each is audited in all its states. Those with the most come first, so that no worker ends alone.
SUBJECTS = """edit_ability
    play screen 400 403 403_csrf 404 500 account applications await_seat bin blank_sheet
    blocked build_pc call_page change_password character characters check choose_seat claim_seat
    claimed deadlock declare delete_account downtime edit_character edit_gm_notes edit_note
    edit_scene elsewhere experience forecast home house_table import_campaign import_gmcs join
    library log mentions new_gmc new_note new_pc note notes offer_reset own_blank_sheet
    print_character print_session refused reset_password roller rules scene scenes search sign_in
    step_blank_sheet step_roller step_rules table task tv undone view_as welcome wrap_up
    gift_target pull_page
    note_history signed_out empty_bin erase_campaign house_rules new_house_entry edit_house_entry
    take_house_tables take_house_rules clock_page tune"""
SUBJECTS += f" {areas.named('subjects')}"

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
AUDIT = """async (values) => {
  const options = { runOnly: { type: "tag", values }, resultTypes: ["violations"] };
  const { violations } = await axe.run(options);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""

SMALL_FIELDS = """[...document.querySelectorAll("input, select, textarea")]
  .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
  .map((field) => `iOS zooms in on ${field.outerHTML}`)"""


def faults_of(page_viewer, page):
    page_viewer.show(page)
    page_viewer.unfold()
    page_viewer.tab.evaluate(AXE_SCRIPT)
    for size, scheme in ((PHONE, "light"), (LAPTOP, "dark")):
        page_viewer.become(size, scheme)
        page_viewer.stretch()
        found = page_viewer.tab.evaluate(AUDIT, WCAG_22_AA)
        found += page_viewer.tab.evaluate(SMALL_FIELDS)
        found += ["it scrolls sideways"] * scrolls_sideways(page_viewer.tab)
        yield from (f"{page.name} at {size[0]} px: {fault}" for fault in found)


@pytest.fixture(scope="session")
def album(tmp_path_factory, worker_id):
    """The first worker to need it makes it for all."""
    folder = tmp_path_factory.getbasetemp()
    file = (folder if worker_id == "master" else folder.parent) / "album.pickle"
    with FileLock(f"{file}.lock"):
        if not file.exists():
            command = [sys.executable, "-m", "tests.accessibility.make_album", file]
            variables = environment(DJANGO_SETTINGS_MODULE="tests.settings")
            subprocess.run(command, cwd=ROOT, env=variables, check=True)
    return pickle.loads(file.read_bytes())


@pytest.fixture
def page_viewer(browser):
    page_viewer = PageViewer(browser)
    yield page_viewer
    page_viewer.tab.close()


def test_every_template_is_on_some_page(album):
    folder = settings.ASSETS / "templates"
    templates = {path.relative_to(folder).as_posix() for path in folder.rglob("*.html")}
    assert templates - album.templates == set()


def test_every_page_is_audited(album):
    assert {page.subject for page in album.pages} == set(SUBJECTS.split())


@pytest.mark.parametrize("subject", SUBJECTS.split())
def test_axe_finds_nothing_against_wcag_22_aa_and_nothing_scrolls_sideways(
    album, page_viewer, subject
):
    pages = [page for page in album.pages if page.subject == subject]
    assert pages
    assert [fault for page in pages for fault in faults_of(page_viewer, page)] == []
