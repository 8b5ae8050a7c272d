"""Text as it is compared: blind to case, accents and punctuation, on any database."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from django.db.models import Q
from natsort import natsort_keygen

MAX_WORDS = 12
STRETCH = 500  # characters

# Letters that Unicode does not take apart.
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "æ": "ae", "œ": "oe", "đ": "d", "ð": "d", "þ": "th", "ħ": "h", "ı": "i"}
)
# As keyboards write it. To Unicode some of these are letters, and one is a space with an accent.
APOSTROPHES = "'’‘‛`´ʼʻʹʾʿ′＇"
_APOSTROPHES = re.compile(f"[{APOSTROPHES}]")
_MARKS = re.compile(r"[^\w\s]|_")
_natural = natsort_keygen()


def _plain(text: str) -> str:
    return "".join(map(_plain_stretch, _stretches(text)))


def _stretches(text: str) -> Iterator[str]:
    """Sorting a run of accents takes the square of its length, and no other thread runs then."""
    return (text[start : start + STRETCH] for start in range(0, len(text), STRETCH))


def _plain_stretch(text: str) -> str:
    unmarked = _APOSTROPHES.sub("", text)
    return unicodedata.normalize("NFKD", unmarked).casefold().translate(_LETTERS)


def fold(text: str) -> str:
    bare = (_MARKS.sub("", _plain_stretch(each)) for each in _stretches(text))
    return " ".join("".join(bare).split())


@lru_cache(maxsize=20_000)
def fold_name(name: str) -> str:
    """For short texts that come up again and again."""
    return fold(name)


@lru_cache(maxsize=20_000)
def name_order(name: str) -> Any:
    """A key that sorts as people do: Éowyn among the Es, and Raider 2 before Raider 10."""
    from_first_word = re.sub(r"^\W+", "", _plain(name))
    return _natural(re.sub("[\u0300-\u036f]", "", from_first_word)), name


@dataclass(frozen=True)
class SearchQuery:
    """Every word must be there. "Salt-ford" is there if both its parts are."""

    text: str

    @cached_property
    def words(self) -> list[str]:
        spaced = "".join(
            " " if unicodedata.category(each)[0] in "PS" else each for each in _plain(self.text)
        )
        return fold(spaced).split()[:MAX_WORDS]

    def __bool__(self) -> bool:
        return bool(self.words)

    def matches(self, *texts: str) -> bool:
        folded = fold(" ".join(texts))
        return all(word in folded for word in self.words)

    def matches_name(self, name: str) -> bool:
        folded = fold_name(name)
        return all(word in folded for word in self.words)

    def touches(self, text: str) -> bool:
        folded = fold(text)
        return any(word in folded for word in self.words)

    def in_columns(self, *columns: str) -> Q:
        """For columns that hold folded text."""
        found = Q()
        for word in self.words:
            found &= Q(*((f"{column}__contains", word) for column in columns), _connector=Q.OR)
        return found
