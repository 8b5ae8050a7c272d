"""Using a Gift in a round: its price, its effects and their lines in the log."""

from campaigns.history.transaction import CampaignTransaction
from characters.abilities import remind
from characters.dice import dice_for
from characters.models import LedgerLine
from characters.sixten.events import EffectsApplied
from encounters.sixten.round_store import RoundStore
from rules.sixten import ability_moments, gift_use
from rules.sixten.effects import in_words
from rules.sixten.fight import gift_effects
from rules.sixten.fight.state import Fighter
from rules.sixten.gifts import AnyGift, Gift


def use(
    transaction: CampaignTransaction, store: RoundStore, fighter: Fighter, gift: AnyGift
) -> None:
    user = store.appearances[fighter.id].character
    with dice_for(transaction, user) as dice:
        changes = gift_effects.use(store.fight, fighter, gift, dice)
    for affected, effects in changes:
        character = store.appearances[affected.id].character
        before = character.sixten
        store.save_sheets(transaction, [affected])
        if in_words(effects) or isinstance(gift, Gift):
            transaction.log(EffectsApplied.of(character, gift.label, effects, before))
        by = None if affected.id == fighter.id else fighter.id
        remind(transaction, ability_moments.of_change(affected.id, before, affected.sheet, by))
    charge(transaction, store, fighter, gift)


def charge(
    transaction: CampaignTransaction, store: RoundStore, fighter: Fighter, gift: AnyGift
) -> None:
    """The ledger's line for XP that has left the sheet."""
    if cost := gift_use.xp_cost(gift):
        character = store.appearances[fighter.id].character
        transaction.create(LedgerLine(character=character, xp=-cost, reason=gift.label))
