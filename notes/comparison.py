"""What differs between two texts, word by word."""

import re
from collections.abc import Iterator
from difflib import Match, SequenceMatcher
from enum import StrEnum
from typing import NamedTuple

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

CONTEXT = 2  # unchanged lines that are shown beside a change
MOST_COMPARED = 2000  # lines, or words: the time that it takes can grow with the square of this
STEPS_EACH = 100  # that matching may take for each line or word, after which the rest just differ


class Kind(StrEnum):
    """Each value is the HTML element that it is shown in."""

    SAME = "span"
    REMOVED = "del"
    ADDED = "ins"
    SKIPPED = "small"  # unchanged, and far from any change


class Piece(NamedTuple):
    kind: Kind
    text: str


class _Matcher(SequenceMatcher[str]):
    """Left to itself, it can take the cube of their length."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        super().__init__(None, old, new)
        places = vars(self)["b2j"]  # of each in `new`, unless it is too common to be looked for
        self.costs = [1 + len(places.get(each, ())) for each in old]
        self.steps = STEPS_EACH * (len(old) + len(new))

    def find_longest_match(
        self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None
    ) -> Match:
        if self.steps < 0:
            return Match(alo, blo, 0)
        self.steps -= sum(self.costs[alo:ahi])
        return super().find_longest_match(alo, ahi, blo, bhi)


def compare(old: str, new: str) -> list[Piece]:
    """Empty if they are the same."""
    if old == new:
        return []
    pieces = []
    for before, after in _runs(_lines(old), _lines(new)):
        if before == after:
            pieces += _shortened(before)
        else:
            pieces += _by_word("".join(before), "".join(after))
    return [piece for piece in pieces if piece.text]


def marked_changes(old: str, new: str) -> SafeString:
    """One string, since the pieces of a whole roster's notes would be half a million objects."""
    return format_html_join("", "<{0}>{1}</{0}>", compare(old, new))


def _lines(text: str) -> list[str]:
    return [f"{line}\n" for line in text.split("\n")]


def _runs(old: list[str], new: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Both lists, cut into stretches that are alike or differ by turns."""
    head = _alike_at_the_start(old, new)
    tail = _alike_at_the_start(old[head:][::-1], new[head:][::-1])
    old_middle = old[head : len(old) - tail]
    new_middle = new[head : len(new) - tail]
    yield old[:head], new[:head]
    if max(len(old_middle), len(new_middle)) > MOST_COMPARED:
        yield old_middle, new_middle
    else:
        matcher = _Matcher(old_middle, new_middle)
        for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            yield old_middle[old_start:old_end], new_middle[new_start:new_end]
    yield old[len(old) - tail :], new[len(new) - tail :]


def _alike_at_the_start(old: list[str], new: list[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(old), len(new)))


def _shortened(lines: list[str]) -> list[Piece]:
    if len(lines) <= 2 * CONTEXT + 1:
        return [Piece(Kind.SAME, "".join(lines))]
    return [
        Piece(Kind.SAME, "".join(lines[:CONTEXT])),
        Piece(Kind.SKIPPED, f"{len(lines) - 2 * CONTEXT} lines that are the same"),
        Piece(Kind.SAME, "".join(lines[-CONTEXT:])),
    ]


def _by_word(old: str, new: str) -> Iterator[Piece]:
    for before, after in _runs(_words(old), _words(new)):
        if before == after:
            yield Piece(Kind.SAME, "".join(before))
        else:
            yield Piece(Kind.REMOVED, "".join(before))
            yield Piece(Kind.ADDED, "".join(after))


def _words(text: str) -> list[str]:
    """Each with the spaces after it, or else spaces would be what two sentences have in common."""
    return re.findall(r"\n|[^\S\n]+|\S+[^\S\n]*", text)
