"""Setting a date, answering it, and what the answers do to attendance."""

from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.models import Character
from rules.errors import RuleError
from scenes import lulls
from scenes.actions import casting, planning, sessions
from scenes.models import Absence, GameSession, Scene, Status
from schedule import events, next_game
from schedule.models import Answer, Feed, Reply


@dataclass(frozen=True)
class GameDate:
    starts_at: datetime
    time_zone: str
    hours: int
    teaser: str


class DateChanged(Stale):
    """Another GM has set it since the form was opened."""

    def __init__(self, session: GameSession | None) -> None:
        when = next_game.described(session).words if session and session.starts_at else "no date"
        super().__init__(f"Not saved yet. Someone has changed it to {when}. Save again for yours.")
        self.stamp = stamp_of(session)


def stamp_of(session: GameSession | None) -> str:
    if session is None or session.starts_at is None:
        return ""
    said = (session.starts_at.timestamp(), session.hours, session.teaser)
    return sha256(repr(said).encode()).hexdigest()[:16]


def set_date(seat: Seat, named: GameSession | None, date: GameDate, seen: str) -> bool:
    """With none named, it is for the next game. Says whether any answers were cleared."""
    with write(seat) as transaction:
        session = planning.unended(transaction, named) if named else None
        session = session or next_game.to_be_dated(transaction.campaign)
        if stamp_of(session) != seen:
            raise DateChanged(session)
        session = session or planning.new_session(transaction)
        transaction.update(session, **vars(date))
        cleared = _clear_old_replies(transaction, session)
        if transaction.changes:
            transaction.update(session, date_changes=session.date_changes + 1)
            transaction.log(events.GameScheduled(session.pk, date.starts_at, date.time_zone))
        return cleared


def clear_date(seat: Seat, session: GameSession) -> None:
    with write(seat) as transaction:
        session = planning.unended(transaction, session)
        if session.starts_at is None:
            raise Stale(f"{session.name} has no date.")
        transaction.update(session, starts_at=None, teaser="")
        _clear_old_replies(transaction, session)
        transaction.log(events.GameScheduled(session.pk, None))


def _clear_old_replies(transaction: CampaignTransaction, session: GameSession) -> bool:
    replies = Reply.objects.filter(session=session)
    old = [it for it in replies if not next_game.is_same_evening(it.to_date, session.starts_at)]
    for reply in old:
        transaction.delete(reply)
    refusers = [reply.seat_id for reply in old if reply.answer == Answer.NO]
    if refusers and session != lulls.under_way(transaction.campaign):
        for absence in _absences(session, refusers):
            transaction.delete(absence)
    return bool(old)


def _absences(session: GameSession, seats: list[int]) -> QuerySet[Absence]:
    return Absence.objects.filter(session=session, character__seat__in=seats)


def reply(seat: Seat, session: GameSession, answer: Answer, seen: datetime) -> None:
    """Once the game session is being played, attendance is the GM's to change."""
    with write(seat) as transaction:
        session = transaction.fresh(session)
        if session.ended or session.starts_at is None:
            raise Stale(f"{session.name} {'is over' if session.ended else 'has no date now'}.")
        if not next_game.is_same_evening(seen, session.starts_at):
            raise Stale("The date has changed, so that was not saved. Answer the new one.")
        values = {"answer": answer, "to_date": session.starts_at}
        Reply.objects.update_or_create(values, session=session, seat=seat)
        if session != lulls.under_way(transaction.campaign):
            _preset_attendance(transaction, session, seat, is_absent=answer is Answer.NO)


def _preset_attendance(
    transaction: CampaignTransaction, session: GameSession, seat: Seat, is_absent: bool
) -> None:
    """A PC in a scene that was left open stays in it until the GM takes that scene up."""
    absences = _absences(session, [seat.pk])
    if not is_absent:
        absences.update(deleted_at=timezone.now())
        return
    own = [pc.pk for pc in Character.party(transaction.campaign) if pc.seat_id == seat.pk]
    settled = {each.character_id for each in casting.whereabouts(transaction, own)}
    settled |= set(absences.values_list("character", flat=True))
    Absence.objects.bulk_create(
        Absence(session=session, character_id=pk) for pk in own if pk not in settled
    )


def take_up_play(seat: Seat) -> list[Character]:
    """Go on with the scenes that were left open. Gives the PCs whose players said no."""
    with write(seat) as transaction:
        campaign = transaction.campaign
        session = GameSession.running(campaign)
        left_open = Scene.objects.filter(campaign=campaign, status=Status.OPEN)
        scene = left_open.order_by("watched").last()
        if session is None or scene is None or lulls.under_way(campaign):
            raise Stale("Play has gone on already.")
        transaction.update(scene, watched=campaign.revision)
        answers = next_game.answers_to([session])[session.pk]
        refusers = {pk for pk, answer in answers.items() if answer == Answer.NO}
        missing = [pc.pk for pc in Character.party(campaign) if pc.seat_id in refusers]
        leaving = [each.character for each in casting.whereabouts(transaction, missing)]
        for pc in leaving:
            sessions.note_absence(transaction, pc)
        return leaving


def make_feed(seat: Seat) -> None:
    """Any older address stops working."""
    if seat.user_id is None:
        raise RuleError("This seat has nobody in it.")
    with write(seat):
        end_feed(seat.pk)
        Feed.objects.create(seat=seat, user_id=seat.user_id)


def drop_feed(seat: Seat) -> None:
    with write(seat):
        end_feed(seat.pk)


def end_feed(seat_id: int) -> None:
    Feed.objects.filter(seat=seat_id).delete()
