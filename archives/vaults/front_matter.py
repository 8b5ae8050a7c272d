"""The YAML at the head of a note, as names and values in the words that were typed.

It is read from the parser's events, so nothing is constructed and no alias is expanded.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from notes.stored import Property

LONGEST = 200_000  # characters: an export lists a map's pins there
MAX_DEPTH = 20
LONGEST_ALIAS = 200  # characters that an alias may stand for

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_OPENING = re.compile(r"\s*---[ \t]*\n")
_CLOSING = re.compile(r"^(?:---+|\.\.\.)[ \t]*(?:\n|\Z)", re.MULTILINE)
_FIRST_KEY = re.compile(r"[ \t]*[\w\"'][^\n:]{0,60}:(\s|$)")
_BARE_LINK = re.compile(r"\[\[[^\[\]\n]*\]\]")  # to YAML a list in a list
_HASHES = re.compile(r"[ \t]*#[^\s#][^\n]*")  # to YAML a comment, but meant as tags or a colour


class Unreadable(Exception):
    pass


class Divided(NamedTuple):
    head: str
    body: str
    is_closed: bool = True


def divided(text: str) -> Divided:
    """A note may also start with a rule, which is the same three dashes."""
    opening = _OPENING.match(text)
    if opening is None:
        return Divided("", text)
    rest = text[opening.end() :]
    has_key = _FIRST_KEY.match(rest.lstrip("\n"))
    if (closing := _CLOSING.search(rest)) and (has_key or text.startswith("---")):
        return Divided(rest[: closing.start()], rest[closing.end() :])
    if has_key:
        head, _, body = rest.lstrip("\n").partition("\n\n")
        return Divided(head, body, is_closed=False)
    return Divided("", text)


def entries(head: str) -> list[Property]:
    """In their order. Whatever is deeper than a list is kept as it was typed."""
    if len(head) > LONGEST:
        raise Unreadable(f"it is over the limit of {LONGEST:,} characters")
    try:
        return list(_Reader(head).entries())
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        raise Unreadable(f"its YAML is broken at line {mark.line + 2 if mark else 2}") from None
    except (yaml.YAMLError, UnicodeError):
        raise Unreadable("it holds a character that YAML does not allow") from None


class _Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.events: Iterator[Any] = yaml.parse(source, _LOADER)
        self.anchors: dict[str, str] = {}

    def entries(self) -> Iterator[Property]:
        for event in self.events:
            if isinstance(event, yaml.MappingStartEvent):
                while not isinstance(key := next(self.events), yaml.MappingEndEvent):
                    yield Property(self._words(key), self._value(next(self.events)))
            elif isinstance(event, yaml.NodeEvent):
                raise Unreadable("it is not a list of names and values")

    def _value(self, event: Any) -> str | tuple[str, ...]:
        if not isinstance(event, yaml.SequenceStartEvent):
            return self._words(event)
        if event.start_mark and _BARE_LINK.match(self.source, event.start_mark.index):
            return self._words(event)
        items = []
        while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
            items.append(self._words(item))
        return tuple(filter(None, items))

    def _words(self, event: Any) -> str:
        if isinstance(event, yaml.AliasEvent):
            return self.anchors.get(event.anchor or "", f"*{event.anchor}")
        if not isinstance(event, yaml.ScalarEvent):
            return self._as_typed(event)
        words: str = event.value
        if not event.style and event.end_mark:
            if hashes := _HASHES.match(self.source, event.end_mark.index):
                words += hashes[0]
            words = "" if words in ("~", "null") else words
        if event.anchor and len(words) <= LONGEST_ALIAS:
            self.anchors[event.anchor] = words
        return words.replace("\0", "").encode(errors="replace").decode().strip()

    def _as_typed(self, first: Any) -> str:
        depth = 1
        while depth:
            last = next(self.events)
            if isinstance(last, yaml.CollectionStartEvent):
                depth += 1
            elif isinstance(last, yaml.CollectionEndEvent):
                depth -= 1
            if depth > MAX_DEPTH:
                raise Unreadable(f"it nests more than {MAX_DEPTH} deep")
        indent = " " * first.start_mark.column
        typed = self.source[first.start_mark.index : last.end_mark.index]
        return typed.replace(f"\n{indent}", "\n").strip()


def nested(typed: str) -> Any:
    """A value that `entries` has kept as it was typed, as lists, dicts and strings."""
    if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(typed, _LOADER)):
        raise yaml.YAMLError
    return yaml.load(typed, _LOADER)  # which makes only those three
