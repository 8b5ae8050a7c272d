"""Gaining XP, and striking a line from the ledger."""

from collections.abc import Iterable

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters import events
from characters.game import sheets_of
from characters.models import Character, LedgerLine
from rules.errors import RuleError


def award(seat: Seat, party: Iterable[Character], xp: int, reason: str, key: str = "") -> None:
    with write(seat, key) as transaction:
        give(transaction, party, xp, reason)


def give(
    transaction: CampaignTransaction, party: Iterable[Character], xp: int, reason: str
) -> None:
    party = [transaction.fresh(character) for character in party]
    for character in party:
        if character.is_gmc:
            raise RuleError("Only a PC earns XP.")
        sheet = sheets_of(transaction.campaign).with_xp(character.sheet, xp)
        transaction.update(character, sheet=sheet)
        transaction.create(LedgerLine(character=character, xp=xp, reason=reason))
    transaction.log(events.XpAwarded(tuple(character.pk for character in party), xp))


def strike(transaction: CampaignTransaction, line: LedgerLine) -> LedgerLine:
    line = transaction.fresh(line)
    if line.taken_back:
        raise Stale("That has been taken back already.")
    transaction.update(line, taken_back=True)
    return line
