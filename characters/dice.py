"""Dice for one character that come up the same again after an undo."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from campaigns.door import Door
from characters.models import Character, Draw
from rules.sixten.dice import Roll


class _Kept(Random):
    def __init__(self, kept: Roll, source: Random) -> None:
        self.faces = {6: list(kept.d6s), 10: list(kept.d10s)}
        self.shown = dict.fromkeys(self.faces, 0)
        self.source = source

    def randint(self, a: int, b: int) -> int:
        if self.shown[b] == len(self.faces[b]):
            self.faces[b].append(self.source.randint(a, b))
        self.shown[b] += 1
        return self.faces[b][self.shown[b] - 1]


@contextmanager
def dice_for(door: Door, character: Character) -> Iterator[Random]:
    """Rolls d6s and d10s only."""
    which = {"character": character, "number": character.draws + 1}
    draw = Draw.objects.filter(**which).first() or Draw(**which, faces=Roll())
    dice = _Kept(draw.faces, door.dice)
    yield dice
    if any(dice.shown.values()):
        draw.faces = Roll(tuple(dice.faces[6]), tuple(dice.faces[10]))
        draw.save()
        door.update(character, draws=draw.number)
