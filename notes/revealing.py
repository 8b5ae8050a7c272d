"""A secret passage as ordinary text: for its GM to see in a box, or for everyone once revealed."""

import re
from typing import NamedTuple

from campaigns.errors import Stale
from notes import passages, source, tasks
from notes.passages import CALLOUT, MARK, Form, Passage
from rules.errors import RuleError

CHANGED = "The text has changed since you saw it, so this tap revealed nothing."

_REGULAR = re.compile(r"((?:[ \t>]|(?:[-*+]|\d{1,9}[.)])[ \t])*)>[ \t]*")


class Quoted(NamedTuple):
    """A callout, taken out of its quote."""

    first_prefix: str  # which keeps it inside any list or quote round it
    prefix: str
    lines: list[str]


def outermost(text: str) -> list[Passage]:
    """One for each stretch that is secret. Passages that overlap count as an unclosed one."""
    whole = {(each.start, each.end): each for each in passages.find(text)}
    return [whole.get(each) or Passage(*each, Form.UNCLOSED) for each in passages.ranges(text)]


def unquoted(callout: str) -> Quoted | None:
    """Nothing, if it is not written as a callout should be."""
    first, *rest = (line.text for line in source.lines(callout))
    opener = CALLOUT.match(first)
    regular = opener and _REGULAR.fullmatch(opener["before"])
    if not (opener and regular):
        return None
    quotes = re.compile(rf"(?:[ \t]*>){{0,{opener['before'].count('>')}}} ?")
    title = opener["title"].strip()
    heading = [title if "*" in title or MARK in title else f"**{title}**"] if title else []
    lines = [*heading, *(quotes.sub("", line, count=1) for line in rest)]
    return Quoted(regular[1], re.sub(r"[^>\t]", " ", regular[1]), lines)


def can_be_revealed(text: str, passage: Passage) -> bool:
    if passage.form is Form.CALLOUT:
        return bool(CALLOUT.match(text, passage.start, passage.end))
    return passage.form is Form.PAIR


def as_seen(text: str, stamp: str, number: int) -> Passage:
    """The one whose Reveal was tapped, in a text that had this stamp."""
    found = outermost(text)
    if tasks.stamp(text) != stamp or number >= len(found):
        raise Stale(CHANGED)
    return found[number]


def revealed(text: str, passage: Passage) -> str:
    """A passage inside it stays secret, and so does all that was secret outside it."""
    if not can_be_revealed(text, passage):
        raise RuleError("That secret has lost a mark. Edit the text to mend it.")
    before, after = text[: passage.start], text[passage.end :]
    changed = before + _opened(text[passage.start : passage.end], passage.form) + after
    was, now = passages.blanked(text), passages.blanked(changed)
    if not (now.startswith(was[: passage.start]) and now.endswith(was[passage.end :])):
        raise RuleError("Revealing that would change what else is secret. Edit the text instead.")
    return changed


def _opened(secret: str, form: Form) -> str:
    if form is Form.PAIR:
        return secret[len(MARK) : -len(MARK)]
    quoted = unquoted(secret)
    if quoted is None:
        return re.sub(r"\[![^\]]*\][-+]? ?", "", secret, count=1)
    prefixes = [quoted.first_prefix, *[quoted.prefix] * len(quoted.lines)]
    lines = (prefix + line for prefix, line in zip(prefixes, quoted.lines, strict=False))
    return "\n".join(lines) + secret[len(secret.rstrip("\r\n")) :]
