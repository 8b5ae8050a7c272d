"""Dice for one character that come up the same again after an undo."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from campaigns.history.transaction import CampaignTransaction
from characters.models import Character, RolledDice


class _RepeatingDice(Random):
    """Gives the stored faces in order, and rolls new ones only when those run out."""

    def __init__(self, stored: dict[int, tuple[int, ...]], source: Random) -> None:
        self.faces = dict(stored)  # by the die's sides
        self.source = source
        self.shown: Counter[int] = Counter()

    def randint(self, a: int, b: int) -> int:
        sides = b
        faces = self.faces.get(sides, ())
        place = self.shown[sides]
        if place == len(faces):
            self.faces[sides] = (*faces, self.source.randint(a, b))
        self.shown[sides] += 1
        return self.faces[sides][place]


@contextmanager
def dice_for(transaction: CampaignTransaction, character: Character) -> Iterator[Random]:
    which = {"character": character, "number": character.draws + 1}
    rolled = RolledDice.objects.filter(**which).first() or RolledDice(**which, faces={})
    dice = _RepeatingDice(rolled.faces, transaction.dice)
    yield dice
    if dice.shown:
        rolled.faces = dice.faces
        rolled.save()
        transaction.update(character, draws=rolled.number)
