"""What djlint does not check in the templates."""

import re

from django.conf import settings

LONG_LINE = 140
MOST_LONG_LINES = 30


def test_few_lines_of_a_template_are_long():
    """djlint leaves alone a line that it cannot break safely."""
    folder = settings.ASSETS / "templates"
    long_lines = [
        f"{path.relative_to(folder)}:{number}"
        for path in sorted(folder.rglob("*.html"))
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)
        if len(line) > LONG_LINE
    ]
    assert len(long_lines) <= MOST_LONG_LINES, long_lines


def test_every_script_of_our_own_is_a_module():
    """But for those that old TVs run, which tests/test_browser_support.py holds to ES5."""
    scripts = [
        tag
        for path in (settings.ASSETS / "templates").rglob("*.html")
        for tag in re.findall(r"<script\b[^>]*>", path.read_text(encoding="utf-8"))
    ]
    assert scripts
    assert [tag for tag in scripts if not re.search('type="module"|vendor/|/es5/', tag)] == []


def test_a_form_that_keeps_a_draft_loads_the_script_for_it():
    paths = (settings.ASSETS / "templates").rglob("*.html")
    pages = [path.read_text(encoding="utf-8") for path in paths]
    with_drafts = [page for page in pages if "data-draft" in page]
    assert with_drafts
    assert all("js/draft_form.js" in page for page in with_drafts)
