"""An article of the rules reference, for either game."""

import tomllib
from collections.abc import Iterable

from rules.state import State
from rules.word_search import holds, is_just

MARKS = ("House", "Ruling", "Default")
CAMPAIGNS_MARK = "This campaign"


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
    keywords: tuple[str, ...] = ()  # what else people call its subject

    @property
    def is_from_the_book(self) -> bool:
        """And not a GM's own entry, which starts with the campaign's mark."""
        return not (self.paragraphs and self.paragraphs[0].mark == CAMPAIGNS_MARK)

    def matches(self, query: str) -> bool:
        return holds(self._whole_text(), query)

    def _whole_text(self) -> str:
        parts = [self.section, self.title, self.note, *self.keywords]
        parts += [f"{paragraph.mark} {paragraph.text}" for paragraph in self.paragraphs]
        for row in self.table:
            parts += row
        return " ".join(parts)

    def fit(self, query: str) -> tuple[bool, ...]:
        """How well it answers the query. The higher, the better."""
        return (
            is_just(self.title, query),
            any(is_just(keyword, query) for keyword in self.keywords),
            holds(self.title, query, in_part=False),
            holds(self.title, query),
            holds(" ".join([self.title, *self.keywords]), query, in_part=False),
            holds(self._whole_text(), query, in_part=False),
        )


def article(section: str, slug: str, title: str, *texts: str, note: str = "") -> Article:
    paragraphs = []
    for text in filter(None, texts):
        mark, _, rest = text.partition(": ")
        paragraphs.append(Paragraph(rest, mark) if mark in MARKS else Paragraph(text))
    return Article(section, slug, title, tuple(paragraphs), note)


def read_keywords(toml: str) -> dict[str, tuple[str, ...]]:
    """From lines of `slug = "one phrase, another"`."""
    return {slug: tuple(text.split(", ")) for slug, text in tomllib.loads(toml).items()}


def matching(among: Iterable[Article], query: str) -> list[Article]:
    """The articles that hold every word, those that are about it first."""
    found = [each for each in among if each.matches(query)]
    return sorted(found, key=lambda each: each.fit(query), reverse=True)
