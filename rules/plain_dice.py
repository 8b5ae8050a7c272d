"""Dice as any game writes them, such as 2d6+1, d20 or d%."""

import re
from dataclasses import dataclass
from random import Random

from rules.errors import RuleError

MAX_DICE = 100
MAX_SIDES = 1000
MAX_NUMBER = 100_000
MAX_LENGTH = 60  # characters

_DIE = r"[0-9]{0,3}[dD](?:[0-9]{1,4}|%)"
# Within prose a sign has a space on both sides or on neither, and “1d6 - 3 days” is no sum.
IN_PROSE = re.compile(
    rf"(?<![\w#/.%=-]){_DIE}(?:(?:[-+−]| [+−] | - (?={_DIE}|[0-9]+(?:[).,;]|$)))"
    rf"(?:{_DIE}|[0-9]{{1,5}})(?![\w%])){{0,8}}(?![\w%]|[-.]\w)"
)
_TERM = re.compile(r"([-+])(?:([0-9]*)d([0-9]+|%)|([0-9]+))")
_EXAMPLES = "Write them like 2d6+1, d20 or d%."


@dataclass(frozen=True)
class Term:
    """So many dice or, with no sides, a number."""

    count: int
    sides: int = 0
    sign: int = 1

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" if self.sides else str(self.count)

    @property
    def ends(self) -> tuple[int, int]:
        return self.sign * self.count, self.sign * self.count * (self.sides or 1)


@dataclass(frozen=True)
class PlainDice:
    terms: tuple[Term, ...]

    def __str__(self) -> str:
        signed = (f"{'+' if each.sign > 0 else '-'}{each}" for each in self.terms)
        return "".join(signed).removeprefix("+")

    @property
    def lowest(self) -> int:
        return sum(min(each.ends) for each in self.terms)

    @property
    def highest(self) -> int:
        return sum(max(each.ends) for each in self.terms)

    @property
    def sides(self) -> list[int]:
        """Of each die."""
        return [each.sides for each in self.terms if each.sides for _ in range(each.count)]

    def roll(self, dice: Random) -> "PlainRoll":
        return PlainRoll(self, tuple(dice.randint(1, sides) for sides in self.sides))


@dataclass(frozen=True)
class PlainRoll:
    dice: PlainDice
    faces: tuple[int, ...]

    @property
    def addends(self) -> list[int]:
        faces = iter(self.faces)
        found = []
        for term in self.dice.terms:
            values = [next(faces) for _ in range(term.count)] if term.sides else [term.count]
            found += [term.sign * each for each in values]
        return found

    @property
    def total(self) -> int:
        return sum(self.addends)

    def __str__(self) -> str:
        first, *rest = self.addends
        added = "".join(f" {'−' if each < 0 else '+'} {abs(each)}" for each in rest)
        return (f"{first}{added} = {self.total}" if rest else str(first)).replace("-", "−")


def parse(text: str) -> PlainDice:
    if len(text) > MAX_LENGTH:
        raise RuleError(f"That is too long for dice: the limit is {MAX_LENGTH} characters.")
    typed = re.sub(r"\s*([-+])\s*", r"\1", text.strip().lower().replace("−", "-"))
    typed = typed if typed.startswith(("+", "-")) else f"+{typed}"
    if not text.strip():
        raise RuleError(f"Name some dice. {_EXAMPLES}")
    if _TERM.sub("", typed) or "d" not in typed:
        raise RuleError(f"“{text.strip()}” is not dice. {_EXAMPLES}")
    dice = PlainDice(tuple(_term(*found) for found in _TERM.findall(typed)))
    if sum(each.count for each in dice.terms if each.sides) > MAX_DICE:
        raise RuleError(f"That is too many dice: the limit is {MAX_DICE} in one roll.")
    return dice


def _term(sign: str, count: str, sides: str, number: str) -> Term:
    signed = -1 if sign == "-" else 1
    if number:
        if int(number) > MAX_NUMBER:
            raise RuleError(f"That number is too large: the limit is {MAX_NUMBER:,}.")
        return Term(int(number), sign=signed)
    term = Term(int(count or 1), 100 if sides == "%" else int(sides), signed)
    if term.count == 0:
        raise RuleError("Roll at least one die.")
    if not 2 <= term.sides <= MAX_SIDES:
        raise RuleError(f"A die has 2 to {MAX_SIDES:,} sides.")
    return term


def read(text: str) -> PlainDice | None:
    """For a text that may well be something else."""
    try:
        return parse(text)
    except RuleError:
        return None
