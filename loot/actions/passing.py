"""Moves between PCs and the stash. `token` names a lot as it was seen."""

from collections.abc import Sequence

from campaigns.history.transaction import write
from campaigns.models import Seat
from characters.models import Character
from loot import events
from loot.actions import carrying, giving
from loot.game import loot_of
from loot.models import Arrival
from rules.errors import RuleError
from rules.loot import Money, Stack


def _check_reach(giver: Character | None, taker: Character | None) -> None:
    if giver and taker:
        if carrying.scene_of(giver) != carrying.scene_of(taker):
            raise RuleError(f"{taker} is not in the same scene as {giver}. Ask the GM to pass it.")
        return
    pc = giver or taker
    if pc and carrying.is_fighting(pc):
        raise RuleError(f"The stash is out of reach while {pc} is in an encounter. Ask the GM.")


def move(
    seat: Seat,
    giver: Character | None,
    taker: Character | None,
    token: str,
    number: int | None = None,
) -> str:
    """With no giver or no taker, that one is the stash. The GM's hand reaches anywhere."""
    if giver == taker:
        raise RuleError("Choose someone else to pass it to.")
    with write(seat) as transaction:
        giver = transaction.fresh(giver) if giver else None
        taker = carrying.living(transaction, taker) if taker else None
        lot = carrying.find(transaction, giver, token)
        if not seat.is_gm:
            _check_reach(giver, taker)
        parcel = carrying.take(transaction, giver, lot, number)
        # Nobody takes off armor because another PC has handed over a worse one.
        taken_off = [] if giver else carrying.make_room(transaction, taker, parcel)
        holding = carrying.put(transaction, taker, parcel)
        if taker:
            carrying.announce(transaction, taker, parcel, holding, giver)
        passed = events.ThingPassed(
            parcel.portion, giver.pk if giver else None, taker.pk if taker else None
        )
        return giving.logged(transaction, passed, *taken_off)


def split_stash(
    seat: Seat, token: str, among: Sequence[Character], number: int | None = None
) -> str:
    """What is left over stays there."""
    with write(seat) as transaction:
        parcel = carrying.take(transaction, None, carrying.find(transaction, None, token), number)
        each, left_over = giving.share_out(transaction, parcel, among)
        if not each:
            raise RuleError(f"That is too little to split among {len(among)}.")
        ids = tuple(pc.pk for pc in among)
        return giving.logged(transaction, events.MoneySplit(ids, each, left_over, from_stash=True))


def spend_from_stash(seat: Seat, token: str, number: int | None = None) -> str:
    with write(seat) as transaction:
        parcel = carrying.take(transaction, None, carrying.find(transaction, None, token), number)
        return giving.logged(transaction, events.StashSpent(parcel.portion))


def change_purse(seat: Seat, pc: Character, gained: int) -> None:
    """Bookkeeping by hand. A negative gain is spent."""
    with write(seat) as transaction:
        campaign = transaction.campaign
        game = loot_of(campaign)
        pc = transaction.fresh(pc)
        held = dict(game.carried(campaign, pc.sheet)).get(Money(), 0)
        if held + gained < 0:
            raise RuleError(f"The purse holds only {game.money(held)}.", "number")
        if gained > 0:
            sheet = game.gain(campaign, pc.sheet, Stack(Money(), gained), fighting=False)
        else:
            sheet, _ = game.part_with(campaign, pc.sheet, Stack(Money(), -gained))
        transaction.update(pc, sheet=sheet)
        transaction.log(events.PurseChanged(pc.pk, gained))


def mark_seen(seat: Seat, pc: Character, newest: int) -> None:
    with write(seat):
        Arrival.objects.filter(character=pc, seen=False, pk__lte=newest).update(seen=True)
