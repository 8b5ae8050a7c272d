"""Gaining, spending and taking back XP."""

from collections.abc import Callable, Iterable

from campaigns.door import Door, write
from campaigns.errors import Stale
from campaigns.models import Seat
from characters import records
from characters.models import Character, LedgerLine
from characters.sixten.actions import on_pc
from rules.sixten import advancement
from rules.sixten.advancement import Purchase
from rules.sixten.effects import Subject
from rules.sixten.sheet import Pc


def award(seat: Seat, party: Iterable[Character], xp: int, reason: str, key: str = "") -> None:
    with write(seat, key) as door:
        give(door, party, xp, reason)


def give(door: Door, party: Iterable[Character], xp: int, reason: str) -> None:
    party = [door.fresh(character) for character in party]
    for character in party:
        sheet = Subject(character.sheet).pc
        door.update(character, sheet=sheet.but(xp=sheet.xp + xp))
        door.create(LedgerLine(character=character, xp=xp, reason=reason))
    door.log(records.XpAwarded(tuple(character.pk for character in party), xp))


def buy(seat: Seat, character: Character, choose: Callable[[Pc], Purchase], xp_seen: int) -> None:
    with on_pc(seat, character) as (door, character, sheet):
        if sheet.xp != xp_seen:
            raise Stale(f"{character} has {sheet.xp} XP now. Look again before buying.")
        purchase = choose(sheet)
        door.update(character, sheet=advancement.buy(sheet, purchase))
        door.create(LedgerLine(character=character, xp=-purchase.cost, purchase=purchase))
        door.log(records.XpSpent(character.pk, purchase))


def take_back(seat: Seat, line: LedgerLine) -> None:
    with on_pc(seat, line.character) as (door, character, sheet):
        line = door.fresh(line)
        if line.taken_back:
            raise Stale("That has been taken back already.")
        door.update(character, sheet=advancement.take_back(sheet, line.xp, line.purchase))
        door.update(line, taken_back=True)
        door.log(records.XpTakenBack(character.pk, line.xp, line.purchase))
