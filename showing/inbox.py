"""What a player has been shown, and what is new to them."""

from dataclasses import dataclass

from campaigns.models import Role, Seat
from showing import access
from showing.cards import ShownCard, cards_for
from showing.models import Progress, Subject


@dataclass(frozen=True)
class Line:
    card: ShownCard
    is_unread: bool


def received(seat: Seat) -> dict[Subject, bool]:
    """With whether each is unread. Those come first, and then the newest."""
    if seat.role != Role.PLAYER:
        return {}
    receipts = access.receipts(seat.campaign_id).filter(seat=seat)
    found: dict[Subject, bool] = {}
    for each in sorted(receipts, key=lambda it: it.progress == Progress.READ):
        found.setdefault(each.subject, each.progress != Progress.READ)
    for slide in access.slides(seat.campaign_id):  # for someone who has joined since
        found.setdefault(slide.subject, False)
    return found


def lines(seat: Seat, some: list[tuple[Subject, bool]]) -> list[Line]:
    is_unread = dict(some)
    return [Line(card, is_unread[it]) for it, card in cards_for(seat, is_unread).items()]


def unread_subjects(seat: Seat) -> list[Subject]:
    """For display only. With nothing unread it costs no query of its own."""
    if not access.waiting_for(seat).has_unread:
        return []
    return seat.campaign.once(
        ("unread subjects", seat.pk), lambda: [each.subject for each in access.unread(seat)]
    )
