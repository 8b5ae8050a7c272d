"""Dice for one character that come up the same again after an undo."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from campaigns.history.transaction import CampaignTransaction
from characters.models import Character, RolledDice


class _Kept(Random):
    def __init__(self, kept: dict[int, tuple[int, ...]], source: Random) -> None:
        self.faces, self.source = dict(kept), source
        self.shown: Counter[int] = Counter()

    def randint(self, a: int, b: int) -> int:
        if self.shown[b] == len(faces := self.faces.get(b, ())):
            self.faces[b] = (*faces, self.source.randint(a, b))
        self.shown[b] += 1
        return self.faces[b][self.shown[b] - 1]


@contextmanager
def dice_for(transaction: CampaignTransaction, character: Character) -> Iterator[Random]:
    which = {"character": character, "number": character.draws + 1}
    draw = RolledDice.objects.filter(**which).first() or RolledDice(**which, faces={})
    dice = _Kept(draw.faces, transaction.dice)
    yield dice
    if dice.shown:
        draw.faces = dice.faces
        draw.save()
        transaction.update(character, draws=draw.number)
