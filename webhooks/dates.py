"""Dates are compared, and not read from the log, so that an Undo is announced like any change."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils import timezone

from scenes.models import GameSession
from schedule import next_game
from schedule.actions import stamp_of
from webhooks.models import Webhook


@dataclass(frozen=True)
class DateNews:
    called_off: GameSession | None
    upcoming: GameSession | None


def announced(session: GameSession | None) -> dict[str, object]:
    """The fields of a webhook that knows this to be the next game."""
    return {
        "announced_session": session.pk if session else None,
        "announced_stamp": stamp_of(session),
        "announced_end": session.ends_at if session else None,
    }


def news_for(webhook: Webhook) -> DateNews | None:
    """How the next game differs from the one that this webhook last heard of."""
    upcoming = next_game.upcoming(webhook.campaign)
    known = (webhook.announced_session, webhook.announced_stamp)
    if upcoming and (upcoming.pk, stamp_of(upcoming)) == known:
        return None
    called_off = _called_off(webhook)
    return DateNews(called_off, upcoming) if called_off or upcoming else None


def _called_off(webhook: Webhook) -> GameSession | None:
    """Clearing away a date that has passed calls nothing off."""
    if webhook.announced_end is None or webhook.announced_end <= timezone.now():
        return None
    last = GameSession.everything.filter(pk=webhook.announced_session or 0, ended=None)
    return last.filter(Q(starts_at=None) | Q(deleted_at__isnull=False)).first()
