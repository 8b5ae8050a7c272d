"""Secret passages: whatever stands between %% and %%, and each `> [!secret]` callout.

They are cut out of the text before anything else reads it, so no Markdown can bring one back.
Where it is in doubt how far one reaches, it reaches further.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from notes import source

MARK = "%%"

_BULLET = r"(?:[-*+]|\d{1,9}[.)])[ \t]"
CALLOUT = re.compile(
    rf"(?P<before>(?:[^\S\r\n]|[>%\ufeff\u200b]|{_BULLET}|\[.\][ \t]|\[\^[^\]\s]{{1,50}}\]:)*+)"
    r"\[![ \t]*secret[ \t]*(?:\|[^\]]*)?\][-+]?(?P<title>.*)",
    re.IGNORECASE,
)
_ANY_CALLOUT = re.compile(r"\[![ \t]*secret", re.IGNORECASE)
_QUOTED = re.compile(r"[ \t>]*")
_HEADING = re.compile(r"#{1,6}[ \t]")
_ITEM = re.compile(_BULLET)
_CUT = "\ufdef"  # where a secret was
_EMPTY_ITEM = re.compile(
    rf"(?m)^[ \t>]*+{_BULLET}[ \t]*+(?:\[.\][ \t]++)?{_CUT}[ \t{_CUT}]*+(?:\r?\n|\Z)"
)
_GAP = re.compile(
    rf"(?m)^([ \t]*+(?:\||{_BULLET}).*+\n)(?:[ \t]*+{_CUT}[ \t]*+\r?\n)++(?=[ \t]*(?:\||{_BULLET}))"
)


class Form(Enum):
    PAIR = auto()
    UNCLOSED = auto()  # from the first %% to the end
    CALLOUT = auto()  # whole lines


class Passage(NamedTuple):
    """With its marks."""

    start: int
    end: int
    form: Form


def is_unclosed(text: str) -> bool:
    return text.count(MARK) % 2 == 1


def has_any(text: str) -> bool:
    return MARK in text or bool(_ANY_CALLOUT.search(text) and find(text))


def find(text: str) -> list[Passage]:
    """In the order in which they start. One may stand inside another, or overlap it."""
    pairs = _pairs(text)
    if "[" not in text or "!" not in text:
        return pairs
    ends = {each.start: each.end for each in _callouts(text)}
    if pairs:  # a pair can hide a callout's first line, or the blank line that would end it
        for each in _callouts_around(text, pairs):
            ends[each.start] = max(each.end, ends.get(each.start, 0))
    callouts = [Passage(start, end, Form.CALLOUT) for start, end in ends.items()]
    return sorted(pairs + callouts, key=lambda each: (each.start, -each.end))


def _pairs(text: str) -> list[Passage]:
    """If a mark is missing, any may be, so all the rest is secret."""
    marks = [it.start() for it in re.finditer(MARK, text)]
    if len(marks) % 2:
        return [Passage(marks[0], len(text), Form.UNCLOSED)]
    pairs = zip(marks[::2], marks[1::2], strict=True)
    return [Passage(start, end + len(MARK), Form.PAIR) for start, end in pairs]


def quoting(line: str) -> tuple[int, str]:
    """How many quotes deep a line is, and what it says."""
    said = _QUOTED.sub("", line, count=1)
    return line[: len(line) - len(said)].count(">"), said


def _callouts(text: str) -> Iterator[Passage]:
    if not _ANY_CALLOUT.search(text):
        return
    opened: list[tuple[int, str]] = []  # where each starts, and what stands before its [!secret]
    for line in source.lines(text):
        while opened and _ends_callout(line.text, opened[-1][1]):
            yield Passage(opened.pop()[0], line.start, Form.CALLOUT)
        found = CALLOUT.match(line.text)
        if found and not (opened and found["before"].count(">") <= opened[-1][1].count(">")):
            opened.append((line.start, found["before"]))
    for start, _ in opened:
        yield Passage(start, len(text), Form.CALLOUT)


def _ends_callout(line: str, before: str) -> bool:
    """A line that lacks its > still belongs to it, unless it plainly starts something else."""
    depth, said = quoting(line)
    if depth >= max(1, before.count(">")):
        return False
    if not said or _HEADING.match(said):
        return True
    is_in_list = bool(_ITEM.search(before)) or before.startswith(("  ", "\t"))
    return is_in_list and bool(_ITEM.match(said)) and len(line) - len(said) < before.rfind(">")


def _callouts_around(text: str, pairs: list[Passage]) -> Iterator[Passage]:
    """Those of the text that is left without the pairs, by their places in the whole text."""
    starts = [0, *(each.end for each in pairs)]
    ends = [*(each.start for each in pairs), len(text)]
    left = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    places = [0, *accumulate(map(len, left))]

    def after(count: int) -> int:
        """The place that follows so many characters of what is left."""
        if count == 0:
            return 0
        piece = bisect_right(places, count - 1) - 1
        return starts[piece] + count - places[piece]

    for each in _callouts("".join(left)):
        yield Passage(after(each.start), after(each.end), Form.CALLOUT)


def ranges(text: str) -> list[tuple[int, int]]:
    """Where the text is secret. No two overlap."""
    merged: list[tuple[int, int]] = []
    for start, end, _ in find(text):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def count(text: str) -> int:
    """A passage inside another is not counted."""
    return len(ranges(text))


def split(text: str) -> list[str]:
    """Public and secret by turns, without the %% marks."""
    parts = []
    place = 0
    is_open = is_unclosed(text)
    for start, end in ranges(text):
        parts += [text[place:start], text[start:end].replace(MARK, "", 1 if is_open else -1)]
        place = end
    return parts if is_open else [*parts, text[place:]]


def public(text: str) -> str:
    """A bullet or a table's row that held only a secret goes with it, and leaves no gap."""
    parts = split(text)[::2]
    if len(parts) == 1 or _CUT in text:
        return "".join(parts)
    return _GAP.sub(r"\1", _EMPTY_ITEM.sub("", _CUT.join(parts))).replace(_CUT, "")


def blanked(text: str) -> str:
    """As long as the text, with nothing left of its secrets but their line breaks."""
    kept = []
    place = 0
    for start, end in ranges(text):
        kept += [text[place:start], re.sub(r"[^\r\n]", source.BLANK, text[start:end])]
        place = end
    return "".join([*kept, text[place:]])


def secrets(text: str) -> str:
    return "\n".join(split(text)[1::2])


def suspicious(text: str) -> list[str]:
    """Where a passage seems to have lost a mark, in words for its writer."""
    from notes.lost_marks import messages

    return messages(text)
