"""Which game session is next, and who is coming to it. The whole table may know all of this."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.dateformat import format as formatted

from campaigns.models import Campaign, Role, Seat
from campaigns.search_text import name_order
from rules.wording import listed
from scenes.models import GameSession
from schedule import zones
from schedule.models import Answer, Reply

SAME_EVENING = timedelta(hours=6)  # an answer still holds if the game moves by no more


@dataclass(frozen=True)
class Guest:
    seat: int
    name: str
    answer: str  # or nothing, so far


@dataclass(frozen=True)
class NextGame:
    session: int
    name: str
    starts_at: str  # in ISO 8601
    teaser: str
    guests: list[Guest]
    # In the zone that the GM set it in. A browser words these anew for its own.
    words: str
    month: str
    day: int

    def _named(self, answer: str) -> list[str]:
        return [each.name for each in self.guests if each.answer == answer]

    @property
    def turnout(self) -> str:
        yes, maybe, no = map(self._named, Answer)
        said = (
            yes and f"{listed(yes)} {'is' if len(yes) == 1 else 'are'} coming.",
            maybe and f"{listed(maybe)} may come.",
            no and f"{listed(no)} can’t.",
        )
        return " ".join(each for each in said if each) or "Nobody has answered yet."

    @property
    def awaited(self) -> str:
        return listed(self._named(""))


def is_same_evening(one: datetime | None, other: datetime | None) -> bool:
    return one is not None and other is not None and abs(one - other) <= SAME_EVENING


def upcoming(campaign: Campaign) -> GameSession | None:
    """The one with the nearest date. It is next until its time is up, or it is being played."""
    now = timezone.now()
    dated = GameSession.objects.filter(campaign=campaign, ended=None, starts_at__isnull=False)
    coming = (it for it in dated.order_by("starts_at", "pk") if it.ends_at > now)
    return next((each for each in coming if not each.is_under_way), None)


def to_be_dated(campaign: Campaign) -> GameSession | None:
    """The one that “the next game” means. With none, it is yet to be added."""
    playing = GameSession.under_way(campaign)
    unended = GameSession.objects.filter(campaign=campaign, ended=None)
    current = GameSession.current(campaign)
    waiting = unended.exclude(pk=playing.pk).first() if playing else current
    return upcoming(campaign) or waiting


def answers_to(sessions: Iterable[GameSession]) -> dict[int, dict[int, str]]:
    """By game session, and then by seat."""
    dates = {each.pk: each.starts_at for each in sessions}
    found: dict[int, dict[int, str]] = {pk: {} for pk in dates}
    for reply in Reply.objects.filter(session__in=[0, *dates]).order_by("pk"):
        if is_same_evening(reply.to_date, dates[reply.session_id]):
            found[reply.session_id][reply.seat_id] = reply.answer
    return found


def not_coming(session: GameSession) -> list[int]:
    """The seats that have answered no, unless that was to a day which has gone by."""
    if session.starts_at is None or session.ends_at + SAME_EVENING < timezone.now():
        return []
    return [seat for seat, it in answers_to([session])[session.pk].items() if it == Answer.NO]


def guests_of(people: Iterable[Seat], answers: dict[int, str]) -> list[Guest]:
    asked = (it for it in people if it.pk in answers or (it.role == Role.PLAYER and it.user_id))
    guests = (Guest(each.pk, each.name, answers.get(each.pk, "")) for each in asked)
    return sorted(guests, key=lambda each: name_order(each.name))


def described(session: GameSession) -> NextGame:
    assert session.starts_at
    local = session.starts_at.astimezone(zones.named(session.time_zone))
    return NextGame(
        session=session.pk,
        name=session.name,
        starts_at=session.starts_at.isoformat(),
        teaser=session.teaser,
        guests=guests_of(Seat.people(session.campaign_id), answers_to([session])[session.pk]),
        words=zones.in_words(session.starts_at, session.time_zone),
        month=formatted(local, "M"),
        day=local.day,
    )


def next_game(campaign: Campaign) -> NextGame | None:
    """For display only: all streams share it."""

    def load() -> NextGame | None:
        session = upcoming(campaign)
        return described(session) if session else None

    return campaign.once("next game", load)
