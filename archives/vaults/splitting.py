"""Cutting a file that is too much for one note into several, with none of its words lost."""

import re

from notes import markup, passages
from notes.models import MAX_TEXT

PART = MAX_TEXT * 4 // 5  # characters, which leaves room to write more
SMALLEST = 10_000  # a shorter text that is past a limit is so by its nesting, which no cut mends

_BREAKS = (r"\n(?=#{1,6} )", r"\n\n", r"\n", r" ")  # the best place for a cut first
_FENCE = re.compile(r"^(`{3,}|~{3,}).*$", re.MULTILINE)
_TABLE_HEAD = re.compile(r".{1,2000}\n *\|? *:?-+:? *(\|[ :|-]{0,2000})\n")


def as_secret(text: str) -> str:
    """A mark inside it would end the passage."""
    return f"{passages.MARK}\n{re.sub('%(?=%)', '% ', text)}\n{passages.MARK}"


def parts(text: str) -> list[str]:
    """One, unless it is too long or has too many links or cells."""
    size = PART
    if len(text) <= MAX_TEXT:
        size = len(text) * 3 // 5
        if len(text) < SMALLEST or not markup.fault(text, True):
            return [text]
    pieces = _cut(text, size)
    while size > SMALLEST and any(markup.fault(each, True) for each in pieces):
        size //= 2
        pieces = _cut(text, size)
    if len(text) <= MAX_TEXT and any(markup.fault(each, True) for each in pieces):
        return [text]
    return pieces


def _cut(text: str, size: int) -> list[str]:
    secrets = passages.ranges(text)
    pieces = []
    start = 0
    opening = ""
    while start < len(text):
        end = len(text)
        if end - start > size:
            end = start + _best_cut(text[start : start + size])
        # Where a secret passage is cut, each half gets marks of its own.
        first = next((min(to, end) for at, to in secrets if at < start < to), start)
        last = next((max(at, first) for at, to in secrets if at < end < to), end)
        head, middle, tail = text[start:first], text[first:last], text[last:end]
        piece = f"{_half(opening + head)}\n{middle}" if head else opening + middle
        if tail or first == end:
            closing, opening = _seam(tail or opening + head, text[end : end + 1])
            pieces.append(f"{piece}\n{_half(tail + closing)}" if tail else piece)
            opening = opening if any(at < end < to for at, to in secrets) else ""
        else:
            closing, opening = _seam(passages.public(piece), text[end : end + 1])
            pieces.append(piece + closing if end < len(text) else piece)
        start = end
    return pieces


def _half(secret: str) -> str:
    return as_secret(secret.replace(passages.MARK, ""))


def _best_cut(window: str) -> int:
    for pattern in _BREAKS:
        if found := list(re.compile(pattern).finditer(window, len(window) // 2)):
            return found[-1].end()
    return len(window)


def _seam(piece: str, following: str) -> tuple[str, str]:
    """What closes a block of code at a piece's end, and what opens it or a table in the next."""
    fences = list(_FENCE.finditer(piece))
    if len(fences) % 2:
        return f"\n{fences[-1][1][:20]}\n", f"{fences[-1][0][:200]}\n"
    head = _TABLE_HEAD.match(piece.rpartition("\n\n")[2]) if following == "|" else None
    return "", head[0] if head else ""
