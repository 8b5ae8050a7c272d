"""A text's task list: the lines that start with - [ ] or - [x]."""

import re
from hashlib import sha256
from typing import NamedTuple

from notes import passages, plain_text, source
from notes.stored import Steps

_TASK = re.compile(
    r"(?m)^(?:[ \t>]|%%)*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)++(?:%%)?\[([^\[\]\n\r\0])\](?=[ \t]|\r?$)"
)


class Task(NamedTuple):
    place: int  # of the character between its brackets
    is_done: bool


def find(text: str) -> list[Task]:
    """As in Obsidian, any mark in the box ticks it."""
    if "]" not in text:
        return []
    found = _TASK.finditer(source.without_fences(text))
    return [Task(it.start(1), it[1] != " ") for it in found if it[1] in " xX-/><!?*"]


def next_step(text: str) -> str:
    """The words of the first task that is not ticked."""
    task = next((each for each in find(text) if not each.is_done), None)
    return words_of(text, task) if task else ""


def words_of(text: str, task: Task) -> str:
    end = text.find("\n", task.place)
    return " ".join(plain_text.plain(text[task.place + 2 : end if end >= 0 else None]).split())


def ticked(text: str, task: Task, is_done: bool) -> str:
    return f"{text[: task.place]}{'x' if is_done else ' '}{text[task.place + 1 :]}"


def stamp(text: str) -> str:
    """Names a text whatever is ticked in it, so that one tick does not make the next one stale."""
    characters = list(text)
    for task in find(text):
        characters[task.place] = " "
    return sha256("".join(characters).encode()).hexdigest()[:12]


def steps(text: str, keeps_secrets: bool) -> Steps | None:
    every = find(text)
    public = find(passages.public(text)) if keeps_secrets and every else every
    return Steps(_done(every), len(every), _done(public), len(public)) if every else None


def _done(tasks: list[Task]) -> int:
    return len([each for each in tasks if each.is_done])
