"""Paying for a Gift, and using one that needs no roll."""

from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.dice import dice_for
from characters.models import Character, LedgerLine
from play.sixten import events
from play.sixten.actions.effects import affect, deliver
from play.sixten.models import PendingEffect
from play.sixten.stored import EffectBundle
from rules.errors import RuleError
from rules.sixten import gift_use
from rules.sixten.gifts import AnyGift, HouseGift
from rules.sixten.skills import RollSpec
from scenes.sixten.presence import Presence


def note_xp(transaction: CampaignTransaction, character: Character, gift: AnyGift | None) -> None:
    if gift and (cost := gift_use.xp_cost(gift)):
        transaction.create(LedgerLine(character=character, xp=-cost, reason=gift.label))


def pay_xp(transaction: CampaignTransaction, character: Character, gift: AnyGift | None) -> None:
    if gift_use.xp_cost(gift):
        here = Presence(transaction, character)
        transaction.update(here.character, sheet=gift_use.pay_xp(here.subject.pc, gift))
        note_xp(transaction, character, gift)


def use_any_time(
    seat: Seat, character: Character, value: str, target: Character | None, key: str
) -> None:
    with write(seat, key) as transaction:
        here = Presence(transaction, character)
        sheet = here.subject.pc
        gift = gift_use.find(sheet, value)
        on_offer = gift_use.any_time(sheet, has_target=target is not None)
        if not isinstance(gift, HouseGift) or gift not in on_offer:
            raise RuleError(f"{gift.label} cannot be used without a roll.", "gift")
        gift_use.check(on_offer, gift)
        with dice_for(transaction, here.character) as dice:
            own = gift_use.effects_of(gift, RollSpec(gift.skill), dice)
            theirs = gift_use.effects_on_target(gift, target.sixten, dice) if target else ()
        transaction.log(events.GiftUsed(character.pk, gift.label, gift.text, gift.price.xp))
        pay_xp(transaction, character, gift)
        if own:
            affect(transaction, character, EffectBundle(gift.label, own))
        if target and theirs:
            bundle = EffectBundle(gift.label, theirs)
            pending = PendingEffect(source=character, target=target, parcel=bundle)
            deliver(transaction, seat, pending)
