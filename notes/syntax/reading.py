"""What one parse gathers. It travels in the parser's `env`."""

from dataclasses import dataclass, field
from typing import Any

from markdown_it.token import Token

from notes.slots import Slot
from notes.syntax.marks import END, SLOT


@dataclass
class Reading:
    boxes: str = ""  # what each task's box held
    slots: list[Slot] = field(default_factory=list)
    anchors: list[str] = field(default_factory=list)
    has_own_html: bool = False

    def placeholder(self, slot: Slot) -> str:
        self.slots.append(slot)
        return f"{SLOT}{len(self.slots) - 1}{END}"

    def token(self, slot: Slot) -> Token:
        token = raw(self.placeholder(slot))
        token.meta["slot"] = slot
        return token


def reading_of(state: Any) -> Reading:
    found: Reading = state.env["reading"]
    return found


def raw(html: str) -> Token:
    return Token("html_inline", "", 0, content=html)


def text(words: str) -> Token:
    return Token("text", "", 0, content=words)
