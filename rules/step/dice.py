"""The dice of a Step, and one throw of them."""

import re
from itertools import groupby
from math import ceil
from random import Random

from rules.errors import RuleError
from rules.state import State
from rules.wording import counted

Dice = tuple[int, ...]  # the sides of each, largest first

BONUS = 10
LARGEST = 12
SIDES = range(2, 21)  # that a house ladder may use
MAX_DICE = 12
MAX_FACES = 40  # in one typed throw


def usual_dice(step: int) -> Dice:
    """Faces that total 2 × Step + 2, on the fewest even-sided dice, as alike as they can be."""
    if step < 1:
        return ()
    number = ceil((2 * step + 2) / LARGEST)
    half_sides, larger = divmod(step + 1, number)
    sides = 2 * half_sides
    return tuple(sides + 2 if place < larger else sides for place in range(number))


def notation(dice: Dice) -> str:
    terms = []
    for sides, run in groupby(dice):
        number = len(list(run))
        terms.append(f"{number}d{sides}" if number > 1 else f"d{sides}")
    return "+".join(terms)


def parse_dice(text: str) -> Dice:
    dice: list[int] = []
    for term in re.split(r"\s*[+,]\s*|\s+", text.strip().lower()):
        match = re.fullmatch(r"([1-9][0-9]?)?d([0-9]{1,3})", term)
        if not match:
            raise RuleError(f"“{text[:20]}” is not dice. Write them like d10+2d8.")
        number = int(match[1] or 1)
        sides = int(match[2])
        if sides not in SIDES:
            raise RuleError(f"A die has {SIDES[0]} to {SIDES[-1]} sides.")
        dice += [sides] * number
    if len(dice) > MAX_DICE:
        raise RuleError(f"A Step has at most {MAX_DICE} dice.")
    return tuple(sorted(dice, reverse=True))


class Throw(State, frozen=True):
    """With no dice, it is the 0 of a roll that is forced on Step 0."""

    dice: Dice = ()
    faces: tuple[int, ...] = ()
    bonus: tuple[int, ...] = ()

    def __str__(self) -> str:
        if not self.dice:
            return "0 (no dice)"
        faces = "+".join(map(str, self.faces + self.bonus))
        if self.critical:
            faces += ", critical"
        elif self.botch:
            faces += ", botch"
        return f"{self.total} ({notation(self.dice)}: {faces})"

    @property
    def total(self) -> int:
        return sum(self.faces + self.bonus)

    @property
    def critical(self) -> bool:
        return bool(self.dice) and self.faces == self.dice

    @property
    def botch(self) -> bool:
        return set(self.faces) == {1}

    @property
    def contested(self) -> int:
        """What it counts as against another roll."""
        return 1 if self.botch else self.total

    def meets(self, difficulty: int) -> bool:
        return bool(self.dice) and not self.botch and self.total >= difficulty

    @property
    def shown(self) -> list[tuple[int, int]]:
        """Each die's sides and face."""
        return [*zip(self.dice, self.faces, strict=True), *((BONUS, face) for face in self.bonus)]


def roll(dice: Dice, source: Random) -> Throw:
    throw = Throw(dice, tuple(source.randint(1, sides) for sides in dice))
    while _lacks_bonus(throw):
        throw = throw.but(bonus=(*throw.bonus, source.randint(1, BONUS)))
    return throw


def _lacks_bonus(throw: Throw) -> bool:
    return throw.critical and set(throw.bonus) <= {BONUS}


def read(text: str, dice: Dice) -> Throw:
    """Real dice, in any order, and then any bonus d10s. A 0 is a 10."""
    text = text.strip(" ,+/;.")
    typed = re.split(r"[\s,+/;.]+", text) if text else []
    if bad := next((each for each in typed if not re.fullmatch("[0-9]{1,2}", each)), None):
        raise RuleError(f"“{bad[:12]}” is not a face. Put a space between the dice.", "faces")
    numbers = [int(each) or 10 for each in typed[:MAX_FACES]]
    if len(numbers) < len(dice):
        raise RuleError(f"{notation(dice)} shows {counted(len(dice), 'face')}.", "faces")
    throw = Throw(dice, _matched(numbers[: len(dice)], dice))
    for face in numbers[len(dice) :]:
        if not _lacks_bonus(throw):
            raise RuleError(f"That is too many faces for {notation(dice)}.", "faces")
        if face > BONUS:
            raise RuleError(f"The bonus d10 cannot show {face}.", "faces")
        throw = throw.but(bonus=(*throw.bonus, face))
    if _lacks_bonus(throw):
        again = "A 10: roll the bonus d10 again" if throw.bonus else "A critical! Roll a d10 too"
        raise RuleError(f"{again}, and add its face.", "faces")
    return throw


def _matched(faces: list[int], dice: Dice) -> tuple[int, ...]:
    if any(face > sides for face, sides in zip(faces, dice, strict=True)):
        faces = sorted(faces, reverse=True)
    for face, sides in zip(faces, dice, strict=True):
        if face > sides:
            raise RuleError(f"A d{sides} cannot show {face}.", "faces")
    return tuple(faces)
