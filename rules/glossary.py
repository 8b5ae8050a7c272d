"""What a game's words mean, for someone who has never read its book."""

import tomllib
from functools import cache
from importlib.resources import files

from rules.state import State


class Term(State, frozen=True):
    section: str
    name: str
    meaning: str
    also: tuple[str, ...] = ()  # what else the pages call it
    article: str = ""  # the slug of the reference's article that says more

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(each.casefold() for each in (self.name, *self.also))


class Lesson(State, frozen=True):
    """One of the cards that come with a player's first roll."""

    title: str
    text: str
    dice: tuple[tuple[str, int], ...]  # an example: each die's kind and face


class Glossary(State, frozen=True):
    terms: tuple[Term, ...] = ()
    lessons: tuple[Lesson, ...] = ()

    def find(self, name: str) -> Term | None:
        return next((each for each in self.terms if name.casefold() in each.names), None)


@cache
def glossary_in(package: str) -> Glossary:
    """From the `glossary.toml` of a game's rules."""
    data = tomllib.loads(files(package).joinpath("glossary.toml").read_text("utf-8"))
    lessons = (
        Lesson(each["title"], each["text"], tuple(map(tuple, each["dice"])))
        for each in data.pop("lessons")
    )
    terms = (
        Term(section, name, entry["is"], tuple(entry.get("also", ())), entry.get("see", ""))
        for section, entries in data.items()
        for name, entry in entries.items()
    )
    return Glossary(tuple(terms), tuple(lessons))
