"""The GM hands out prepared loot. Each action gives what it has logged, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.errors import Stale
from campaigns.history.events import LogEvent, as_words
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from characters.models import Character
from loot import amounts, events, lots
from loot.actions import carrying
from loot.actions.carrying import Parcel
from loot.game import loot_of
from loot.models import Loot
from rules import loot as rules
from rules.errors import RuleError
from rules.loot import Money, Split, Stack


class Drawn(NamedTuple):
    parcel: Parcel
    dice: str  # for the log, if they were rolled for just this parcel


def logged(transaction: CampaignTransaction, *happened: LogEvent) -> str:
    reader = Viewpoint(transaction.campaign, is_gm=False)
    for event in happened:
        transaction.log(event)
    return " ".join(f"{as_words(event.words(reader)).text}." for event in happened)


def _draw(
    transaction: CampaignTransaction, loot: Loot, number: int | None, seen: int | None
) -> Drawn:
    """`seen` is how many had been given when the GM looked. With no number, all that is left."""
    campaign = transaction.campaign
    loot = transaction.fresh(loot)
    if loot.left == 0:
        raise Stale("That has been given already.")
    if seen not in (None, loot.given):
        raise Stale("Nothing more was given: what is left of that has just changed. Look again.")
    left = loot.left
    dice = ""
    if left is None:
        left = amounts.roll(loot.amount, transaction.dice)
        transaction.update(loot, rolled=loot.given + left)
        number = min(number or left, left)
        dice = loot.amount if number == left else ""
    number = number or left
    if number > left:
        raise RuleError(f"Only {left} of that {'is' if left == 1 else 'are'} left.", "number")
    transaction.rely_on(loot, "deleted_at")
    transaction.rely_on(loot, "amount")
    transaction.update(loot, given=loot.given + number)
    source = loot if _is_worth_a_label(transaction, loot) else None
    description = lots.description_of(campaign, loot.goods, source)
    return Drawn(Parcel([Stack(loot.goods, number)], description, source), dice)


def _is_worth_a_label(transaction: CampaignTransaction, loot: Loot) -> bool:
    """Otherwise it merges with others like it."""
    plain = loot_of(transaction.campaign).describe(transaction.campaign, loot.goods)
    is_special = loot.is_described or plain.is_named or loot.name not in ("", plain.name)
    return is_special and not isinstance(loot.goods, Money)


def give(
    seat: Seat, loot: Loot, pc: Character | None, number: int | None = None, seen: int | None = None
) -> str:
    """With no PC, to the stash."""
    with write(seat) as transaction:
        parcel, dice = _draw(transaction, loot, number, seen)
        pc = carrying.living(transaction, pc) if pc else None
        taken_off = carrying.make_room(transaction, pc, parcel)
        holding = carrying.put(transaction, pc, parcel)
        carrying.announce(transaction, pc, parcel, holding)
        given = events.LootGiven(parcel.portion, pc.pk if pc else None, dice)
        return logged(transaction, given, *taken_off)


def split(
    seat: Seat,
    loot: Loot,
    among: Sequence[Character],
    number: int | None = None,
    seen: int | None = None,
) -> str:
    """What is left over goes to the stash."""
    with write(seat) as transaction:
        parcel, dice = _draw(transaction, loot, number, seen)
        each, left_over = share_out(transaction, parcel, among)
        if not each:
            given = logged(transaction, events.LootGiven(parcel.portion, None, dice))
            return f"That is too little to split. {given}"
        ids = tuple(pc.pk for pc in among)
        return logged(transaction, events.MoneySplit(ids, each, left_over, dice=dice))


def share_out(
    transaction: CampaignTransaction, parcel: Parcel, among: Sequence[Character]
) -> Split:
    if not isinstance(parcel.goods, Money):
        raise RuleError("Only money can be split.")
    shares = rules.split(parcel.portion.number, len(among))
    pcs = [carrying.living(transaction, pc) for pc in among]
    if shares.each:
        share = Parcel([Stack(Money(), shares.each)], parcel.description)
        for pc in pcs:
            carrying.put(transaction, pc, share)
            carrying.announce(transaction, pc, share)
    if shares.left_over:
        rest = Parcel([Stack(Money(), shares.left_over)], parcel.description)
        holding = carrying.put(transaction, None, rest)
        if not shares.each:
            carrying.announce(transaction, None, rest, holding)
    return shares
