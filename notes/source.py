"""A quick look at Markdown without parsing it: its lines, and which parts are code."""

import re
from collections.abc import Iterator
from typing import NamedTuple

BLANK = "\0"  # stands for a character of code

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_FENCE = re.compile(r"([ \t>]*)(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?(`{3,}(?=[^`]*$)|~{3,})(.*)")
_QUOTES = re.compile(r"[ \t>]*")
_SPAN = re.compile(r"(?<![`\\])(`{1,3})(?!`|dice:)[^\n]{1,500}?(?<!`)\1(?!`)|(`dice:[^`\n]*`)")
COMMENT = re.compile(r"<!--(?:(?!<!--).){0,2000}?-->", re.DOTALL)


class Line(NamedTuple):
    start: int
    end: int  # after its line break
    text: str


def lines(text: str) -> Iterator[Line]:
    """Only what ends a line in Markdown ends one here."""
    return (Line(it.start(), it.end(), it[1]) for it in _LINE.finditer(text) if it[0])


def line_number(text: str, place: int) -> int:
    return len(re.findall(r"\r\n?|\n", text[:place])) + 1


def without_fences(text: str) -> str:
    """As long as the text, so that a place in one is a place in the other."""
    if "```" not in text and "~~~" not in text:
        return text
    kept = []
    fence = ""
    depth = 0
    for line in lines(text):
        whole = text[line.start : line.end]
        if fence and depth and _depth(line.text) < depth:
            fence = ""
        found = _FENCE.match(line.text)
        is_code = bool(fence or found)
        if found and not fence:
            fence = found[2]
            depth = found[1].count(">")
        elif found and found[2].startswith(fence) and not found[3].strip():
            fence = ""
        kept.append(BLANK * len(line.text) + whole[len(line.text) :] if is_code else whole)
    return "".join(kept)


def _depth(line: str) -> int:
    found = _QUOTES.match(line)
    return found[0].count(">") if found else 0


def without_code(text: str) -> str:
    """Nor HTML's comments. What the Dice Roller plugin writes as code is not code here."""
    text = _SPAN.sub(lambda it: it[2] or BLANK * len(it[0]), without_fences(text))
    return COMMENT.sub(lambda it: BLANK * len(it[0]), text)
