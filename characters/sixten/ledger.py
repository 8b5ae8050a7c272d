"""Spending and taking back XP."""

from collections.abc import Callable

from campaigns.errors import Stale
from campaigns.models import Seat
from characters.ledger import strike
from characters.models import Character, LedgerLine
from characters.sixten import events
from characters.sixten.actions import on_pc
from characters.sixten.rulebook import options_of
from rules.sixten import advancement, slots
from rules.sixten.advancement import Purchase
from rules.sixten.sheet import Pc


def buy(seat: Seat, character: Character, choose: Callable[[Pc], Purchase], xp_seen: int) -> None:
    with on_pc(seat, character) as (transaction, character, sheet):
        if sheet.xp != xp_seen:
            raise Stale(f"{character} has {sheet.xp} XP now. Look again before buying.")
        options = options_of(transaction.campaign)
        purchase = choose(sheet).under(sheet, options)
        if isinstance(purchase, advancement.EmptySlot):
            slots.check_not_self(purchase.new, character.name)
        transaction.update(character, sheet=advancement.buy(sheet, purchase, options))
        transaction.create(LedgerLine(character=character, xp=-purchase.cost, purchase=purchase))
        transaction.log(events.XpSpent(character.pk, purchase))


def take_back(seat: Seat, line: LedgerLine) -> None:
    with on_pc(seat, line.character) as (transaction, character, sheet):
        line = strike(transaction, line)
        transaction.update(character, sheet=advancement.take_back(sheet, line.xp, line.purchase))
        transaction.log(events.XpTakenBack(character.pk, line.xp, line.purchase))
