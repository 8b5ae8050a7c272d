"""A text as a flat row of paragraphs and pictures, which can be measured and cut into pages."""

import re
from enum import StrEnum
from html.parser import HTMLParser
from typing import NamedTuple

from notes import markup, memory, passages
from notes.links import LinkIndex
from notes.models import Note
from notes.showing import Taps, WordsOnly

MARKS = {"strong": "b", "b": "b", "th": "b", "mark": "b", "em": "i", "i": "i", "s": "s", "del": "s"}
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BREAKS = frozenset(
    "blockquote caption center dd details div dt figcaption hr ol p pre summary tr ul".split()  # noqa: SIM905
)


class Style(StrEnum):
    PARAGRAPH = "paragraph"
    LINE = "line"  # it follows a line break, with no space above
    HEADING = "heading"
    PICTURE = "picture"


class Run(NamedTuple):
    text: str
    marks: str = ""  # b, i and s, with spaces between


class Block(NamedTuple):
    style: Style
    runs: tuple[Run, ...] = ()
    picture: str = ""  # its address

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


class _Flattener(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._runs: list[Run] = []
        self._style = Style.PARAGRAPH
        self._marks: list[str] = []
        self._lists: list[int | None] = []  # the next number of each that is open, if it has any
        self._bullet = ""
        self._keeps_lines = False

    def end_block(self, following: Style = Style.PARAGRAPH) -> None:
        if self._runs:
            self.blocks.append(Block(self._style, tuple(self._runs)))
        self._runs = []
        self._style = following

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        if tag in MARKS:
            self._marks.append(MARKS[tag])
        if tag == "img":
            self.end_block()
            label = (Run(values.get("alt", "")),)
            self.blocks.append(Block(Style.PICTURE, label, values.get("src", "")))
        elif tag == "li":
            self.end_block(Style.LINE if self._style is Style.LINE else Style.PARAGRAPH)
            self._bullet = self._next_bullet()
        elif values.get("class") == "task-box":
            self._bullet = "✓ " if values.get("aria-label") == "Done" else "○ "
        elif tag in ("td", "th") and self._runs:
            self._runs.append(Run(" · "))
        elif tag == "br":
            self.end_block(Style.LINE)
        elif tag in HEADINGS:
            self.end_block(Style.HEADING)
        elif tag in BREAKS:
            self.end_block()
        if tag in ("ol", "ul"):
            start = values.get("start", "")[:9]
            self._lists.append((int(start) if start.isdecimal() else 1) if tag == "ol" else None)
        self._keeps_lines = self._keeps_lines or tag == "pre"

    def _next_bullet(self) -> str:
        number = self._lists[-1] if self._lists else None
        if number is None:
            return "– " if len(self._lists) > 1 else "• "
        self._lists[-1] = number + 1
        return f"{number}. "

    def handle_endtag(self, tag: str) -> None:
        if MARKS.get(tag) in self._marks:
            self._marks.remove(MARKS[tag])
        if tag in ("ol", "ul") and self._lists:
            self._lists.pop()
        if tag == "li":
            self.end_block(Style.LINE)
        elif tag in BREAKS or tag in HEADINGS:
            self.end_block()
        self._keeps_lines = self._keeps_lines and tag != "pre"

    def handle_data(self, data: str) -> None:
        first, *others = data.split("\n") if self._keeps_lines else [data]
        self._add(first)
        for line in others:
            self.end_block(Style.LINE)
            self._add(line)

    def _add(self, data: str) -> None:
        text = re.sub(r"\s+", " ", data)
        if not self._runs:
            text = text.lstrip()
        if text:
            self._runs.append(Run(self._bullet + text, " ".join(sorted(set(self._marks)))))
            self._bullet = ""


def flattened(html: str) -> tuple[Block, ...]:
    def flatten() -> tuple[Block, ...]:
        flattener = _Flattener()
        flattener.feed(html)
        flattener.close()
        flattener.end_block()
        return tuple(flattener.blocks)

    return memory.recall(memory.key("blocks", html), flatten)


def of_note(index: LinkIndex, note: Note) -> tuple[Block, ...]:
    """The index is a player's or the table's."""
    text = passages.public(note.text) if note.is_gms else note.text
    parsed = markup.parsed(text, mark_secrets=False)
    return flattened(WordsOnly.of(index, note, parsed, Taps.NOTHING).html())
