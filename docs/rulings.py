"""Writes docs/rulings.md from the rules reference. Run: python -m docs.rulings"""

from collections.abc import Iterable, Iterator
from pathlib import Path

from rules.articles import Article
from rules.sixten import reference as sixten
from rules.step import reference as step
from rules.step.tables import DEFAULTS

PAGE = Path(__file__).with_suffix(".md")
OPENING = """# Rulings

What Countup decides where a book does not. The Rules page (`/rules/`) has each of these beside the
rule that it belongs to, and `python -m docs.rulings` copies them here.

| Kind | Means |
| --- | --- |
| Ruling | It settles something that the book leaves unclear |
| House | The book gives no ground for any choice |
| Default | A figure that the Step rules lack. A GM can [change it](step.md) |
"""


def _table(title: str, articles: Iterable[Article]) -> Iterator[str]:
    yield f"\n## {title}\n\n| On | Kind | Countup's answer |\n| --- | --- | --- |\n"
    for article in articles:
        for each in article.paragraphs:
            if each.mark:
                yield f"| {article.title} | {each.mark} | {each.text} |\n"


def page() -> str:
    games = {"System 6-10": sixten.articles(), "The Step rules": step.articles(DEFAULTS)}
    return OPENING + "".join(line for game in games.items() for line in _table(*game))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
