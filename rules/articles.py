"""An article of the rules reference, for either game."""

import unicodedata
from collections.abc import Iterable

from rules.state import State

MARKS = ("House", "Ruling", "Default")
_SPELLINGS = {"armour": "armor", "manoeuvre": "maneuver", "scep": "skep"}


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
        parts = [self.section, self.title, self.note]
        parts += [f"{paragraph.mark} {paragraph.text}" for paragraph in self.paragraphs]
        for row in self.table:
            parts += row
        return _has_every_word(" ".join(parts), query)


def _has_every_word(text: str, query: str) -> bool:
    searchable = _searchable(text)
    return all(word in searchable for word in _searchable(query).split())


def _searchable(text: str) -> str:
    """Without case, accents or punctuation, and in one spelling."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    for british, american in _SPELLINGS.items():
        letters = letters.replace(british, american)
    return "".join(letter for letter in letters if letter.isalnum() or letter in " /")


def article(section: str, slug: str, title: str, *texts: str, note: str = "") -> Article:
    paragraphs = []
    for text in filter(None, texts):
        mark, _, rest = text.partition(": ")
        paragraphs.append(Paragraph(rest, mark) if mark in MARKS else Paragraph(text))
    return Article(section, slug, title, tuple(paragraphs), note)


def matching(among: Iterable[Article], query: str) -> list[Article]:
    """The articles that hold every word, those with all of them in the title first."""
    found = [each for each in among if each.matches(query)]
    return sorted(found, key=lambda each: not _has_every_word(each.title, query))
