"""Earning, picking and confirming what befalls someone at zero."""

from collections.abc import Sequence

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from encounters.sixten import events
from encounters.sixten.models import Consequence
from rules.errors import RuleError
from rules.sixten import consequences
from rules.sixten.consequences import MENUS, ConsequenceChoice
from rules.sixten.sheet import Slot
from rules.sixten.thresholds import Threshold
from scenes.sixten.presence import Presence


def earn(transaction: CampaignTransaction, winner: int, victim: int, threshold: Threshold) -> None:
    now = transaction.campaign.revision
    transaction.create(
        Consequence(winner_id=winner, victim_id=victim, threshold=threshold, earned=now)
    )


def winner_as_slot(consequence: Consequence) -> Slot:
    """A PC comes to love or hate the disguise, not whoever is under it."""
    winner = consequence.winner
    mask = Viewpoint(winner.campaign, is_gm=False, at=consequence.earned).mask(winner.pk)
    if mask and not consequence.victim.is_gmc:
        return Slot(mask.name)
    return Slot(winner.name, winner.pk)


def _unsettled(transaction: CampaignTransaction, consequence: Consequence) -> Consequence:
    consequence = transaction.fresh(consequence)
    if consequence.settled:
        raise Stale("That consequence has been settled already.")
    return consequence


def pick(seat: Seat, consequence: Consequence, key: str, story: str) -> None:
    """From the bare menu, which gives nothing of the victim's sheet away."""
    with write(seat) as transaction:
        consequence = _unsettled(transaction, consequence)
        menu = {each.key: each for each in MENUS[Threshold(consequence.threshold)]}
        if key not in menu:
            raise RuleError("Choose one from the list.")
        transaction.update(consequence, pick=menu[key], story=story)


def settle(seat: Seat, consequence: Consequence, key: str, story: str) -> None:
    with write(seat) as transaction:
        consequence = _unsettled(transaction, consequence)
        here = Presence(transaction, consequence.victim)
        winner = winner_as_slot(consequence)
        threshold = Threshold(consequence.threshold)
        offered = consequences.options(threshold, here.subject.sheet, winner)
        choice = next((each for each, _ in offered if each.key == key), None)
        if choice is None:
            raise RuleError("Choose one from the list.")
        here.save(consequences.impose(threshold, here.subject, winner, choice, story))
        transaction.update(consequence, pick=choice, story=story)
        _close(transaction, consequence, choice, story, here.is_unseen)


def decline(seat: Seat, declined: Sequence[Consequence]) -> None:
    with write(seat) as transaction:
        for consequence in declined:
            _close(transaction, _unsettled(transaction, consequence), None, "", secret=True)


def _close(
    transaction: CampaignTransaction,
    consequence: Consequence,
    choice: ConsequenceChoice | None,
    story: str,
    secret: bool,
) -> None:
    transaction.update(
        consequence, settled=transaction.campaign.revision, imposed=choice is not None
    )
    event = events.ConsequenceSettled(
        consequence.winner_id, consequence.victim_id, choice, story, consequence.earned
    )
    transaction.log(event, secret)
