import re
from pathlib import Path

from docs import rulings

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = [README, *MANUAL]


def test_the_rulings_page_is_up_to_date():
    assert rulings.PAGE.read_text(encoding="utf-8") == rulings.page(), "Run python -m docs.rulings"


def without_code(page):
    """An example of Markdown is no link, and no heading."""
    return re.sub(r"(?s)```.*?```|`[^`\n]+`", "", page.read_text(encoding="utf-8"))


def links(*pages):
    """Each link's file, and the heading that it names, if any."""
    return [
        ((page.parent / path).resolve() if path else page, anchor)
        for page in pages
        for path, anchor in re.findall(
            r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', without_code(page)
        )
    ]


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", without_code(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file():
    files = [file for file, _ in links(*PAGES)]
    assert len(files) > len(PAGES)
    assert [file for file in files if not file.exists()] == []


def test_every_link_to_a_heading_finds_it():
    named = [(file, anchor) for file, anchor in links(*PAGES) if anchor]
    assert named
    assert [(file.name, anchor) for file, anchor in named if anchor not in anchors(file)] == []


def test_the_readme_lists_every_page():
    listed = {file for file, _ in links(README)}
    assert [page.name for page in MANUAL if page.resolve() not in listed] == []


def test_every_screenshot_is_used():
    used = {file for file, _ in links(*PAGES)}
    assert [each.name for each in ROOT.glob("docs/images/*") if each.resolve() not in used] == []


def test_every_picture_has_alt_text():
    bare = r'!\[\]\(|<img(?![^>]* alt="[^"])'
    assert [page.name for page in PAGES if re.search(bare, without_code(page))] == []
