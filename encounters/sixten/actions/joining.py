"""Putting fighters' sets on the count: everyone's to start it, or a latecomer's."""

from collections.abc import Sequence

from campaigns.history.transaction import CampaignTransaction
from characters.sixten.events import EffectsApplied
from encounters.sixten import events
from encounters.sixten.round_store import RoundStore
from encounters.sixten.stored import SubmissionStatus
from rules.sixten import gift_use
from rules.sixten.effects import EffectTarget
from rules.sixten.fight import declaring, rounds, targeting
from rules.sixten.fight.state import Fighter
from rules.sixten.gifts import Gift


def count_if_all_ready(transaction: CampaignTransaction, battle: RoundStore) -> None:
    if not battle.outstanding:
        put_on_count(transaction, battle, [fighter.id for fighter in battle.uncounted])


def put_on_count(
    transaction: CampaignTransaction, store: RoundStore, coming: Sequence[int]
) -> None:
    """Start the count with these fighters' sets, or add them to it."""
    fight = store.fight
    is_late = store.counting
    fighters = [fight[pk] for pk in coming]
    intents = {fighter.id: store.final_intents(fighter) for fighter in fighters}
    pulled = tuple(
        (each.id, declaring.pulls(fight, each), declaring.coming_entries(fight, each))
        for each in fighters
        if each.is_gmc
    )
    gifts = {each.id: gift for each in fighters if (gift := store.earned_gift(each))}
    for pk, gift in gifts.items():
        fight = fight.with_fighter(_use_gift(transaction, store, fight[pk], gift))
    fight = rounds.join(fight, intents) if is_late else rounds.show_sets(fight, intents)
    for fighter in fighters:
        if left := store.lost_target(fighter):
            chosen = store.hand(fighter.id).draft.intents
            fight = targeting.turned_early(fight, fighter.id, left, chosen)
    store.save(transaction, fight)
    for pk in list(store.hands):
        if pk in coming or not is_late:
            store.save_hand(transaction, pk, stage=SubmissionStatus.SHOWN)
    if is_late:
        lost = tuple(
            (fighter.id, intent.set)
            for fighter in fighters
            for intent in intents[fighter.id]
            if not fighter.is_gmc and rounds.is_too_late(fight, intent)
        )
        joined = events.Joined(tuple(coming), lost)
        transaction.log(joined, secret=all(each.hidden for each in fighters))
    else:
        transaction.log(events.CountStarted(store.round.number))
    if pulled:
        transaction.log(events.Pulled(pulled), secret=True)


def _use_gift(
    transaction: CampaignTransaction, store: RoundStore, fighter: Fighter, gift: Gift
) -> Fighter:
    assert fighter.trial
    effects = gift_use.effects_of(gift, fighter.trial)
    sheet = EffectTarget(fighter.sheet).after(*effects).sheet
    gifted = fighter.but(sheet=sheet).with_stance(gift=gift)
    store.save_sheets(transaction, [gifted])
    character = store.appearances[fighter.id].character
    transaction.log(EffectsApplied.of(character, gift.label, effects, fighter.sheet))
    return gifted
