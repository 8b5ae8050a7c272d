import re
from pathlib import Path

from docs import rulings

ROOT = Path(__file__).parent.parent


def test_the_rulings_page_is_up_to_date():
    assert rulings.PAGE.read_text(encoding="utf-8") == rulings.page(), "Run python -m docs.rulings"


def without_code(page):
    """An example of Markdown is no link."""
    return re.sub(r"`[^`\n]+`", "", page.read_text(encoding="utf-8"))


def test_every_link_leads_to_a_file():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [
        page.parent / link
        for page in pages
        for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', without_code(page))
    ]
    assert len(links) > len(pages)
    assert [link for link in links if not link.exists()] == []
