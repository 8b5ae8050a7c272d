"""Text as it is compared: blind to case, accents and punctuation, on any database."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.db.models import Q

MAX_WORDS = 12

# Letters that Unicode does not take apart.
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "æ": "ae", "œ": "oe", "đ": "d", "ð": "d", "þ": "th", "ħ": "h", "ı": "i"}
)
_MARKS = re.compile(r"[^\w\s]|_")


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKD", text).casefold().translate(_LETTERS)


def fold(text: str) -> str:
    return " ".join(_MARKS.sub("", _plain(text)).split())


@lru_cache(maxsize=20_000)
def fold_name(name: str) -> str:
    """For short texts that come up again and again."""
    return fold(name)


@dataclass(frozen=True)
class SearchQuery:
    """Every word must be there. "Salt-ford" is there if both its parts are."""

    text: str

    @cached_property
    def words(self) -> list[str]:
        spaced = "".join(
            " " if unicodedata.category(each) in ("Pd", "Pc") or each in "/,;:" else each
            for each in self.text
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
