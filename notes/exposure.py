"""Words that a stored text keeps secret, and that a new one would show."""

import re
from collections import Counter
from collections.abc import Iterator

from django.utils.text import Truncator

from notes import passages
from notes.models import Note, PageKind, Part

COPIED = 6  # so many words in a row are no accident, even if the secret still has them too
MOVED = 3  # nor are so many that have left it
TELLING = 5  # letters, from which fewer words count if they were nowhere in public before
EXCERPT = 80  # characters

_CALLOUT_MARKS = re.compile(
    r"\[!\s*secret[^\]\n]{0,80}\][-+]?|^[ \t>]+", re.IGNORECASE | re.MULTILINE
)

Run = tuple[str, ...]


def may_be_read(note: Note) -> bool:
    """By players. An item's text is read by whoever holds it as loot, even unshared."""
    is_item = note.is_gms and note.page_kind == PageKind.ITEM
    return note.is_shared or note.part in (Part.ALOUD, Part.PUBLIC) or is_item


def _words(text: str) -> Run:
    return tuple(re.findall(r"\w+", text.casefold()))


def _runs(words: Run) -> Iterator[Run]:
    for length in (*range(1, MOVED + 1), COPIED):
        yield from zip(*(words[start:] for start in range(length)), strict=False)


def _secret_lines(text: str) -> list[str]:
    return [line.strip() for line in _CALLOUT_MARKS.sub("", passages.secrets(text)).splitlines()]


def _counts(lines: list[str]) -> Counter[Run]:
    return Counter(run for line in lines for run in _runs(_words(line)))


def exposed(stored: str, text: str) -> list[str]:
    """The start of each secret line of which some would be public."""
    lines = _secret_lines(stored)
    if not lines:
        return []
    was_public = _counts(passages.public(stored).splitlines())
    gained = _counts(passages.public(text).splitlines()) - was_public
    left = _counts(lines) - _counts(_secret_lines(text))

    def shows(run: Run, line: Run) -> bool:
        if len(run) == COPIED:
            return True
        is_new = run not in was_public and max(map(len, run)) >= TELLING
        return run in left and (len(run) == MOVED or run == line or is_new)

    return [
        Truncator(line).chars(EXCERPT)
        for line, words in {each: _words(each) for each in lines}.items()
        if any(shows(run, words) for run in _runs(words) if run in gained)
    ]
