"""Our marks go into the source before it is parsed, so Markdown has no say in what is secret."""

import re

from notes import revealing, source, tasks
from notes.passages import MARK, Form, Passage
from notes.syntax.marks import BOX_CLOSES, BOX_OPENS, CLOSES, END, FIRST_TASK, OPENS, REVEAL

MAX_BOXES = 3  # inside each other

_BLOCK_START = re.compile(r"\s*(?:>[ \t]*|(?:[-*+]|\d{1,9}[.)]|#{1,6}|\[.\])[ \t]+|\|[ \t]*)*")
_BLOCK_END = re.compile(r"\s*\|?\s*")
_ROW_OR_ITEM = re.compile(r"[ \t]*(?:\||(?:[-*+]|\d{1,9}[.)])[ \t])")


def with_tasks(text: str) -> tuple[str, str]:
    """Each box holds its task's number. Also gives what they held."""
    found = tasks.find(text)
    characters = list(text) if found else []
    for number, task in enumerate(found):
        characters[task.place] = chr(FIRST_TASK + number)
    return "".join(characters) or text, "".join(text[each.place] for each in found)


def as_typed(text: str) -> str:
    return _replaced(text, [(each, _run(text, each)) for each in revealing.outermost(text)])


def with_secrets(text: str, depth: int = 0) -> str:
    """Only the outermost can be revealed."""
    found = revealing.outermost(text) if depth < MAX_BOXES else []
    prose = source.without_fences(text) if found else ""
    changes = []
    for number, passage in enumerate(found):
        has_button = depth == 0 and revealing.can_be_revealed(text, passage)
        button = f"{REVEAL}{number}{END}" if has_button else ""
        is_code = prose[passage.start] == source.BLANK
        box = None if is_code else _box(text, passage, button, depth)
        changes.append((passage, box or _placed_run(text, passage, button)))
    return _replaced(text, changes)


def _replaced(text: str, changes: list[tuple[Passage, str]]) -> str:
    pieces = []
    place = 0
    for passage, new in changes:
        pieces += [text[place : passage.start], new]
        place = passage.end
    return "".join([*pieces, text[place:]])


def _inside(text: str, passage: Passage) -> str:
    secret = text[passage.start : passage.end]
    if passage.form is Form.PAIR:
        return secret[len(MARK) : -len(MARK)]
    return secret.removeprefix(MARK) if passage.form is Form.UNCLOSED else secret


def _run(text: str, passage: Passage) -> str:
    return f"{OPENS}{_inside(text, passage)}{CLOSES}"


def _placed_run(text: str, passage: Passage, button: str) -> str:
    """Inside any bullet or table row that it starts with, which would not be one otherwise."""
    inside = _inside(text, passage)
    starts_line = not text[max(0, passage.start - 80) : passage.start].rpartition("\n")[2].strip()
    if starts_line and _ends_line(text, passage) and passage.form is Form.PAIR:
        inside = inside.strip("\r\n")
    opening = _BLOCK_START.match(inside) if starts_line else None
    closing = _BLOCK_END.match(inside[::-1]) if _ends_line(text, passage) else None
    start = opening.end() if opening else 0
    end = max(start, len(inside) - (closing.end() if closing else 0))
    return f"{inside[:start]}{OPENS}{inside[start:end]}{CLOSES}{button}{inside[end:]}"


def _ends_line(text: str, passage: Passage) -> bool:
    after = text[passage.end : passage.end + 80].partition("\n")[0]
    return passage.form is Form.CALLOUT or not after.strip()


def _box(text: str, passage: Passage, button: str, depth: int) -> str | None:
    inside = _inside(text, passage)
    if passage.form is Form.CALLOUT:
        quoted = revealing.unquoted(inside)
        if quoted is None:
            return None
        lines = [*with_secrets("\n".join(quoted.lines), depth + 1).split("\n"), BOX_CLOSES]
        rest = "".join(f"{quoted.prefix}{line}\n" for line in lines)
        return f"{quoted.first_prefix}{BOX_OPENS}{button}\n{rest}"
    starts_line = passage.start == 0 or text[passage.start - 1] in "\r\n"
    if not (starts_line and _ends_line(text, passage)) or _joins_neighbours(text, passage):
        return None
    if passage.form is Form.PAIR:
        inside = with_secrets(inside, depth + 1)
    return f"{BOX_OPENS}{button}\n{inside.lstrip(' ')}\n{BOX_CLOSES}"


def _joins_neighbours(text: str, passage: Passage) -> bool:
    """It is some rows of a table, or some items of a list."""
    if not _ROW_OR_ITEM.match(_inside(text, passage).lstrip("\r\n")):
        return False
    above = text[max(0, passage.start - 2000) : passage.start][:-1].rpartition("\n")[2]
    below = text[passage.end : passage.end + 100].partition("\n")[2]
    return bool(_ROW_OR_ITEM.match(above) or _ROW_OR_ITEM.match(below))
