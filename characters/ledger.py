"""Gaining XP, and striking a line from the ledger."""

from collections.abc import Iterable

from campaigns.door import Door, write
from campaigns.errors import Stale
from campaigns.models import Seat
from characters import records
from characters.models import Character, LedgerLine
from rules.errors import RuleError
from rules.sixten.sheet import Gmc


def award(seat: Seat, party: Iterable[Character], xp: int, reason: str, key: str = "") -> None:
    with write(seat, key) as door:
        give(door, party, xp, reason)


def give(door: Door, party: Iterable[Character], xp: int, reason: str) -> None:
    party = [door.fresh(character) for character in party]
    for character in party:
        sheet = character.sheet
        if isinstance(sheet, Gmc) or character.is_gmc:
            raise RuleError("Only a PC earns XP.")
        door.update(character, sheet=sheet.but(xp=sheet.xp + xp))
        door.create(LedgerLine(character=character, xp=xp, reason=reason))
    door.log(records.XpAwarded(tuple(character.pk for character in party), xp))


def strike(door: Door, line: LedgerLine) -> LedgerLine:
    line = door.fresh(line)
    if line.taken_back:
        raise Stale("That has been taken back already.")
    door.update(line, taken_back=True)
    return line
