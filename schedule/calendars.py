"""Game sessions as iCalendar. A calendar service reads it, so it has only what the table knows."""

from collections.abc import Iterable
from datetime import UTC, timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.models import Campaign
from scenes.models import GameSession

REFRESH = timedelta(hours=1)


def written(campaign: Campaign, sessions: Iterable[GameSession], home: str, is_feed: bool) -> bytes:
    import icalendar  # here, so that a server that is never asked does not hold it

    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Countup//Game sessions//EN")
    calendar.add("version", "2.0")
    if is_feed:  # a file with a name would be opened as a calendar of its own
        calendar.add("name", campaign.name)
        calendar.add("x-wr-calname", campaign.name)
        calendar.add("refresh-interval", icalendar.vDuration(REFRESH), {"value": "DURATION"})
    for session in sessions:
        assert session.starts_at
        event = icalendar.Event()
        event.add("uid", _uid(session))
        event.add("dtstamp", timezone.now().replace(microsecond=0))
        event.add("sequence", session.date_changes)
        event.add("dtstart", session.starts_at.astimezone(UTC))
        event.add("dtend", session.ends_at.astimezone(UTC))
        event.add("summary", f"{campaign.name}: {session.name.lower()}")
        event.add("description", "\n\n".join(filter(None, (session.teaser, home))))
        event.add("url", home)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _uid(session: GameSession) -> str:
    """The same in a file and in a feed, and after any move or rename."""
    signed = salted_hmac("game session", str(session.pk), algorithm="sha256")
    return f"{signed.hexdigest()[:32]}@countup"
