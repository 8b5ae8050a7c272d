"""Putting fighters' sets on the count: everyone's to start it, or a latecomer's."""

from collections.abc import Mapping, Sequence

from campaigns.history.transaction import CampaignTransaction
from encounters.sixten import events
from encounters.sixten.actions import gifts
from encounters.sixten.round_store import RoundStore
from encounters.sixten.stored import SubmissionStatus
from rules.sixten.fight import declaring, rounds, targeting
from rules.sixten.fight.uses import Intent
from rules.sixten.gifts import AnyGift, HouseGift


def count_if_all_ready(transaction: CampaignTransaction, battle: RoundStore) -> None:
    if not battle.outstanding:
        put_on_count(transaction, battle, [fighter.id for fighter in battle.uncounted])


def put_on_count(
    transaction: CampaignTransaction, store: RoundStore, coming: Sequence[int]
) -> None:
    """Start the count with these fighters' sets, or add them to it."""
    is_late = store.counting
    pcs = [store.fight[pk] for pk in coming if not store.fight[pk].is_gmc]
    intents = {pc.id: store.final_intents(pc) for pc in pcs}
    used = _use_earned_gifts(transaction, store, list(intents))
    fight = store.fight  # a Gift may have changed what a GMC pulls
    fighters = [fight[pk] for pk in coming if fight[pk].stands]
    intents |= {each.id: store.final_intents(each) for each in fighters if each.is_gmc}
    pulled = tuple(
        (each.id, declaring.pulls(fight, each), declaring.coming_entries(fight, each))
        for each in fighters
        if each.is_gmc
    )
    fight = fight.with_fighters({pk: fight[pk].with_stance(gift=used[pk]) for pk in used})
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
    _log_forfeits(transaction, store, intents)
    if pulled:
        transaction.log(events.Pulled(pulled), secret=True)


def _use_earned_gifts(
    transaction: CampaignTransaction, store: RoundStore, pcs: Sequence[int]
) -> dict[int, AnyGift]:
    """One PC at a time, since each can change whether the next can pay."""
    used = {}
    for pk in pcs:
        fighter = store.fight[pk]
        if fighter.stands and (gift := store.earned_gift(fighter)):
            if isinstance(gift, HouseGift):
                transaction.log(events.GiftEarned(pk, gift))
            gifts.use(transaction, store, fighter, gift)
            used[pk] = gift
    return used


def _log_forfeits(
    transaction: CampaignTransaction, store: RoundStore, intents: Mapping[int, Sequence[Intent]]
) -> None:
    if store.options.collision_loses_sets:
        for pk, own in intents.items():
            if lost := rounds.forfeited(store.fight, [each.set for each in own]):
                transaction.log(events.SetsForfeited(pk, tuple(lost)))
