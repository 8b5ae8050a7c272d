"""How near the name in a [[link]] is to the name of something."""

import re
import unicodedata
from enum import IntEnum

from campaigns.search_text import APOSTROPHES, fold_name

_AS_TYPED = str.maketrans(
    dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys("“”„«»", '"') | dict.fromkeys("‐‑‒–—−", "-")
)


class Likeness(IntEnum):
    """The nearest first."""

    EXACT = 0
    BUT_FOR_THE_KEYBOARD = 1  # capitals, and the shapes of quotation marks and dashes
    LOOKS_ALIKE = 2  # accents and punctuation
    DIFFERENT = 3


def key(name: str) -> str:
    """Names that are at all alike have the same one."""
    return fold_name(name) or name.strip()


def spelling(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def likeness(typed: str, name: str) -> Likeness:
    if typed == name:
        return Likeness.EXACT
    if key(typed) != key(name):
        return Likeness.DIFFERENT
    if spelling(typed) == spelling(name):
        return Likeness.EXACT
    if _as_typed(typed) == _as_typed(name):
        return Likeness.BUT_FOR_THE_KEYBOARD
    has_same_numbers = re.findall(r"\d+", typed) == re.findall(r"\d+", name)  # 1.1 is not 11
    return Likeness.LOOKS_ALIKE if has_same_numbers else Likeness.DIFFERENT


def _as_typed(name: str) -> str:
    return spelling(name).casefold().translate(_AS_TYPED)
