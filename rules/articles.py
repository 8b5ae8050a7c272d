"""An article of the rules reference, for either game."""

import unicodedata
from collections.abc import Iterable

from rules.state import State

MARKS = ("House", "Ruling", "Default")


class Paragraph(State, frozen=True):
    text: str
    mark: str = ""


class Article(State, frozen=True):
    section: str
    slug: str
    title: str
    paragraphs: tuple[Paragraph, ...]
    note: str = ""
    table: tuple[tuple[str, ...], ...] = ()  # the first row is its heading

    def matches(self, query: str) -> bool:
        cells = (cell for row in self.table for cell in row)
        said = (f"{each.mark} {each.text}" for each in self.paragraphs)
        text = _folded(" ".join([self.section, self.title, self.note, *said, *cells]))
        return all(word in text for word in _folded(query).split())


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold()
    letters = (
        letters.replace("armour", "armor").replace("manoeuvre", "maneuver").replace("scep", "skep")
    )
    return "".join(each for each in letters if each.isalnum() or each in " /")


def article(section: str, slug: str, title: str, *texts: str, note: str = "") -> Article:
    paragraphs = []
    for text in filter(None, texts):
        mark, _, rest = text.partition(": ")
        paragraphs.append(Paragraph(rest, mark) if mark in MARKS else Paragraph(text))
    return Article(section, slug, title, tuple(paragraphs), note)


def matching(among: Iterable[Article], query: str) -> list[Article]:
    """The articles that hold every word, those with all of them in the title first."""
    found = [each for each in among if each.matches(query)]
    return sorted(found, key=lambda each: not Article("", "", each.title, ()).matches(query))
