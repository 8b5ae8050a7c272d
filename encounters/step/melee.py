"""An encounter's rows as a `Fight`, and back."""

import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from random import Random

from campaigns.door import Door, write
from campaigns.errors import Stale
from campaigns.models import Campaign, Seat
from characters.dice import dice_for
from characters.models import Character
from characters.step.house import tables_of
from encounters.models import Clash
from encounters.step import records, telling
from rules.step.combat import flow
from rules.step.combat.state import Fight, Fighter
from scenes.models import Appearance


def rolls_real_dice(character: Character) -> bool:
    return bool(character.player and character.player.real_dice)


def _fighter(appearance: Appearance) -> Fighter:
    character = appearance.character
    group = re.sub(r" \d+$", "", character.name).casefold()
    real = rolls_real_dice(character)
    return Fighter(character.pk, character.step, appearance.side, group, appearance.hidden, real)


class Melee:
    def __init__(self, campaign: Campaign, clash: Clash) -> None:
        cast = Appearance.of(campaign).filter(scene=clash.encounter.scene_id, present=True)
        cast = cast.select_related("character__seat", "character__lent_to")
        self.clash, self.appearances = clash, {each.character_id: each for each in cast}
        fighters = tuple(map(_fighter, self.appearances.values()))
        self.fight = Fight(clash.combat, tables_of(campaign), fighters).tidied()

    @property
    def hidden(self) -> set[int]:
        return {each.id for each in self.fight.fighters if each.hidden}


class Move(Melee):
    """A combat inside the write door. Change `fight`, and the rest follows when the door closes."""

    def __init__(self, door: Door, clash: Clash, stack: ExitStack) -> None:
        super().__init__(door.campaign, clash)
        self.door, self.stack, self.before = door, stack, self.fight
        self.dice: dict[int, Random] = {}

    def dice_of(self, who: int) -> Random:
        if who not in self.dice:
            self.dice[who] = self.stack.enter_context(
                dice_for(self.door, self.appearances[who].character)
            )
        return self.dice[who]

    def note(self, who: int | None, what: str, secret: bool = False) -> None:
        self.door.log(records.Adjusted(who, what), secret or who in self.hidden)

    def save(self) -> None:
        fight, door = flow.advance(self.fight, self.dice_of), self.door
        self.stack.close()
        for fighter in fight.fighters:
            character = self.appearances[fighter.id].character
            if fighter.sheet != character.sheet:
                door.update(character, sheet=fighter.sheet)
        for event in fight.events:
            door.log(records.Happened(event), telling.is_about_someone_unseen(event, self.hidden))
            self._rely_on(getattr(event, name, None) for name in ("character", "target"))
        door.update(self.clash, combat=fight.combat)
        if door.changes and not door.entries:
            self.note(None, "The combat goes on")

    def _rely_on(self, characters: Iterable[int | None]) -> None:
        """So that her entrance cannot be undone from under what she has done since."""
        for who in filter(None, characters):
            self.door.rely_on(self.appearances[who], "present")


@contextmanager
def within(door: Door, clash: Clash) -> Iterator[Move]:
    clash = door.fresh(clash)
    if clash.encounter.ended or clash.encounter.paused:
        raise Stale(f"The combat is {'over' if clash.encounter.ended else 'paused'}.")
    with ExitStack() as stack:
        move = Move(door, clash, stack)
        yield move
        move.save()


@contextmanager
def moving(seat: Seat, clash: Clash) -> Iterator[Move]:
    with write(seat) as door, within(door, clash) as move:
        yield move
