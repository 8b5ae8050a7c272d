"""Setting a date, answering it, and a seat's feed."""

from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256

from campaigns.errors import Stale
from campaigns.history.transaction import write
from campaigns.models import Seat
from rules.errors import RuleError
from scenes.actions import planning
from scenes.models import GameSession
from schedule import events, next_game
from schedule.models import Answer, Feed, Reply
from schedule.next_game import SAME_EVENING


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
    """With none named, it is for the next game. Says whether any answers no longer hold."""
    with write(seat) as transaction:
        session = planning.unended(transaction, named) if named else None
        session = session or next_game.to_be_dated(transaction.campaign)
        if stamp_of(session) != seen:
            raise DateChanged(session)
        session = session or planning.new_session(transaction)
        answered = next_game.answers_to([session])[session.pk].keys()
        transaction.update(session, **vars(date))
        if transaction.changes:
            transaction.update(session, date_changes=session.date_changes + 1)
            transaction.log(events.GameScheduled(session.pk, date.starts_at, date.time_zone))
        return not answered <= next_game.answers_to([session])[session.pk].keys()


def clear_date(seat: Seat, session: GameSession) -> None:
    with write(seat) as transaction:
        session = planning.unended(transaction, session)
        if session.starts_at is None:
            raise Stale(f"{session.name} has no date.")
        transaction.update(session, starts_at=None, teaser="")
        transaction.log(events.GameScheduled(session.pk, None))


def reply(seat: Seat, session: GameSession, answer: Answer, seen: datetime) -> None:
    """An answer to another day is kept, for an Undo may bring that day back."""
    with write(seat) as transaction:
        session = transaction.fresh(session)
        if session.ended or session.starts_at is None:
            raise Stale(f"{session.name} {'is over' if session.ended else 'has no date now'}.")
        if not next_game.is_same_evening(seen, session.starts_at):
            raise Stale("The date has changed, so that was not saved. Answer the new one.")
        earlier = Reply.objects.filter(session=session, seat=seat)
        evening = (session.starts_at - SAME_EVENING, session.starts_at + SAME_EVENING)
        earlier.filter(to_date__range=evening).delete()
        Reply.objects.create(session=session, seat=seat, answer=answer, to_date=session.starts_at)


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
