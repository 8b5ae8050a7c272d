"""Every page, with long and non-Latin names and all its folds open."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.room import LAPTOP, PHONE, scrolls_sideways
from tests.looks.easel import Easel
from tests.looks.pages import album_of_all

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
AUDIT = """async (values) => {
  const options = { runOnly: { type: "tag", values }, resultTypes: ["violations"] };
  const { violations } = await axe.run(options);
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""


def faults_of(easel, page):
    easel.show(page)
    easel.unfold()
    easel.tab.evaluate(AXE_SCRIPT)
    for size, scheme in ((PHONE, "light"), (LAPTOP, "dark")):
        easel.become(size, scheme)
        easel.stretch()
        found = easel.tab.evaluate(AUDIT, WCAG_22_AA)
        found += ["it scrolls sideways"] * scrolls_sideways(easel.tab)
        yield from (f"{page.name} at {size[0]} px: {fault}" for fault in found)


@pytest.mark.only("sqlite")
@pytest.mark.slow
def test_axe_finds_nothing_against_wcag_22_aa_and_nothing_scrolls_sideways(db, dice):
    album, folder = album_of_all(dice), settings.ASSETS / "templates"
    templates = {path.relative_to(folder).as_posix() for path in folder.rglob("*.html")}
    assert templates - album.templates == set()
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright) or pytest.skip("no Chromium, Chrome or Edge")
        easel = Easel(browser)
        faults = [fault for page in album.pages for fault in faults_of(easel, page)]
    assert faults == []
