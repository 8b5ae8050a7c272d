"""Who misses a game session, and the moment at which its play begins."""

from campaigns import extensions
from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.models import Character
from scenes import events
from scenes.actions import casting
from scenes.models import Absence, GameSession


def note_absence(transaction: CampaignTransaction, session: GameSession, pc: Character) -> None:
    transaction.log(events.AttendanceChanged(pc.pk, absent=True))
    transaction.create(Absence(session=session, character=pc))
    for appearance in casting.whereabouts(transaction, [pc.pk]):
        casting.step_out(transaction, appearance)


def begin_play(transaction: CampaignTransaction, session: GameSession) -> list[Character]:
    """Marks absent the PCs of those who said that they cannot come, and gives those PCs."""
    if session.is_under_way:
        return []
    campaign = transaction.campaign
    transaction.update(session, is_waiting=False)
    next_up = GameSession.current(campaign) or session  # another, if this starts ahead of its turn
    seats = {pk for find in extensions.not_coming for it in {session, next_up} for pk in find(it)}
    marked = set(Absence.current(campaign, session).values_list("character", flat=True))
    missing = [
        pc for pc in Character.party(campaign) if pc.seat_id in seats and pc.pk not in marked
    ]
    for pc in missing:
        note_absence(transaction, session, pc)
    return missing


def go_on(transaction: CampaignTransaction) -> None:
    """For whatever is plainly play, in a scene that may have been left open last time."""
    if session := GameSession.running(transaction.campaign):
        begin_play(transaction, session)


def take_up_play(seat: Seat) -> list[Character]:
    with write(seat) as transaction:
        session = GameSession.running(transaction.campaign)
        if session is None or session.is_under_way:
            raise Stale("Play has gone on already.")
        transaction.log(events.SessionTakenUp(session.pk))
        return begin_play(transaction, session)
