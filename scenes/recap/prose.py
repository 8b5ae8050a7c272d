"""What happened in a scene, put together as paragraphs of Markdown."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from campaigns.history.story import CloseCall, Deed, Fall, FightBegan, FightEnded, StoryPart
from notes import passages
from notes.links import is_linkable
from notes.markup import quoted
from rules.wording import listed

MOST_SENTENCES = 7  # in a paragraph outside a fight


@dataclass(frozen=True)
class Written:
    """A sentence that is Markdown already."""

    markdown: str


Part = StoryPart | Written


def link(name: str) -> str:
    return f"[[{name}]]" if is_linkable(name) else quoted(name)


def jotted(text: str) -> Written:
    """A quick note stays text, but for its links and its secret passages."""
    pieces = re.split(r"(\[\[[^\[\]\n]+\]\])", passages.public(text).strip())
    said = "".join(piece if place % 2 else quoted(piece) for place, piece in enumerate(pieces))
    secret = quoted(" ".join(passages.secrets(text).split()))
    return Written(" ".join(filter(None, (said and _with_stop(said), secret and f"%%{secret}%%"))))


def by_stem(names: Iterable[str]) -> list[str]:
    """“Raider 1” and “Raider 3” become “Raider 1 and 3”, and more than two “Raider × 3”."""
    groups: dict[str, list[str]] = defaultdict(list)
    for name in names:
        stem, _, number = name.rpartition(" ")
        groups[f"{stem} " if stem and number.isdecimal() else name].append(name)
    return [_together(stem, group) for stem, group in groups.items()]


def _together(stem: str, names: list[str]) -> str:
    if len(names) == 1:
        return names[0]
    if len(names) == len(set(names)) == 2:
        return f"{names[0]} and {names[1].removeprefix(stem)}"
    return f"{stem.rstrip() if len(set(names)) > 1 else names[0]} × {len(names)}"


def joined(names: Sequence[str]) -> str:
    """With a comma before the last, if some have an “and” of their own."""
    is_nested = len(names) > 1 and any(" and " in name for name in names)
    return f"{', '.join(names[:-1])}, and {names[-1]}" if is_nested else listed(names)


def paragraphs(parts: Iterable[Part]) -> Iterator[str]:
    for group in _grouped(parts):
        if sentences := list(_sentences(group)):
            text = " ".join(map(_with_stop, sentences))
            yield re.sub(r"^(\d*)([-+.)])(?=\s)", r"\1\\\2", text)  # or it would start a list


def _grouped(parts: Iterable[Part]) -> Iterator[list[Part]]:
    """A fight has a paragraph of its own."""
    group: list[Part] = []
    is_fighting = False
    for part in parts:
        if isinstance(part, FightBegan) or (not is_fighting and len(group) >= MOST_SENTENCES):
            yield group
            group = []
        is_fighting = is_fighting or isinstance(part, FightBegan | CloseCall)
        group.append(part)
        if isinstance(part, FightEnded):
            yield group
            group = []
            is_fighting = False
    yield group


def _sentences(group: list[Part]) -> Iterator[str]:
    deeds = defaultdict(list)
    last_word_on = {}
    for part in group:
        if isinstance(part, Deed):
            deeds[part.who, part.verb].append(part.what)
        if isinstance(part, Deed | Fall) and part.fallen:
            last_word_on[part.fallen] = id(part)
        elif isinstance(part, CloseCall):
            last_word_on[part.character] = id(part)
    for part in group:
        if isinstance(part, Written):
            yield part.markdown
        elif isinstance(part, Deed):
            if objects := deeds.pop((part.who, part.verb), None):
                once_each = dict.fromkeys(objects) if part.fallen else objects
                yield quoted(f"{part.who} {part.verb} {joined(by_stem(once_each))}")
        elif not isinstance(part, CloseCall) or last_word_on[part.character] == id(part):
            yield quoted(str(part))


def _with_stop(sentence: str) -> str:
    has_one = sentence.rstrip("”’\"')").endswith((".", "!", "?", "…", "%%"))
    return sentence if has_one else f"{sentence}."
