"""Pools, rolls and sets, and the notation for them: d6s left of the slash, d10s right."""

import re
import unicodedata
from random import Random
from typing import Self

from rules.errors import RuleError
from rules.state import State
from rules.wording import counted, signed

MAX_D6 = 20
MAX_D10 = 12


class Pool(State, frozen=True):
    """A number of dice of each kind. As a modifier, either may be negative."""

    d6: int = 0
    d10: int = 0

    def __str__(self) -> str:
        return f"{self.d6}d6/{self.d10}d10"

    def __neg__(self) -> "Pool":
        return Pool(-self.d6, -self.d10)

    @property
    def rollable(self) -> bool:
        return self.d6 > 0 and self.d10 > 0

    @property
    def as_modifier(self) -> str:
        halves = ((self.d6, "d6"), (self.d10, "d10"))
        return "/".join(f"{signed(number)}{die}" for number, die in halves if number)


class Set(State, frozen=True):
    d6: int
    d10: int

    def __str__(self) -> str:
        return f"{self.d6}/{self.d10}"

    @classmethod
    def parse(cls, text: str) -> Self:
        roll = Roll.parse(text, Pool(1, 1))
        return cls(roll.d6s[0], roll.d10s[0])

    @property
    def collides(self) -> bool:
        return self.d6 == self.d10

    @property
    def timing(self) -> tuple[int, int]:
        """Sorts as the count goes: the lowest d10 first and, on one d10, the highest d6."""
        return self.d10, -self.d6


class Roll(State, frozen=True):
    d6s: tuple[int, ...] = ()
    d10s: tuple[int, ...] = ()

    def __str__(self) -> str:
        return "/".join(",".join(map(str, faces)) for faces in (self.d6s, self.d10s))

    @classmethod
    def parse(cls, text: str, pool: Pool | None = None) -> Self:
        """Read faces as people type them: "3 3 5 / 5 8", "3,3,5/5,8", "335/58", 0 for 10."""
        # One at a time, since a long run of accents would be slow to sort.
        halves = "".join(unicodedata.normalize("NFKC", each) for each in text).split("/")
        if len(halves) != 2:
            raise RuleError("Give the d6s, one slash, then the d10s, like 3 3 5 / 5 8.", "faces")
        roll = cls(_faces(halves[0], 6), _faces(halves[1], 10))
        if pool:
            for die, wanted, given in (("d6", pool.d6, roll.d6s), ("d10", pool.d10, roll.d10s)):
                if len(given) != wanted:
                    raise RuleError(
                        f"The pool is {pool}: it needs {counted(wanted, die)}, "
                        f"and you gave {len(given)}.",
                        "faces",
                    )
        return roll

    def extended(self, pool: Pool, dice: Random) -> Self:
        """These faces, and as many new ones as it takes to cover the pool."""
        return self.but(
            d6s=self.d6s + tuple(dice.randint(1, 6) for _ in range(pool.d6 - len(self.d6s))),
            d10s=self.d10s + tuple(dice.randint(1, 10) for _ in range(pool.d10 - len(self.d10s))),
        )

    def first(self, pool: Pool) -> Self:
        """The first faces that make up the pool, sorted for reading."""
        return self.but(
            d6s=tuple(sorted(self.d6s[: pool.d6])), d10s=tuple(sorted(self.d10s[: pool.d10]))
        )


def _faces(text: str, sides: int) -> tuple[int, ...]:
    words = re.findall(r"[^\s,;.]+", text)
    if len(words) == 1:  # typed without gaps
        words = re.findall(r"10|[0-9]|[^0-9]+", words[0])
    return tuple(sorted(_face(word, sides) for word in words))


def _face(word: str, sides: int) -> int:
    if re.fullmatch(r"[0-9]{1,2}", word):
        face = int(word) or 10  # a d10 shows its 10 as 0
        if face <= sides:
            return face
    raise RuleError(f"A d{sides} has no face “{word}”: it shows 1 to {sides}.", "faces")
