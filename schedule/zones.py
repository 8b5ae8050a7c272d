"""Time zones, and a moment in words for whoever has no browser to word it."""

from datetime import UTC, datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils.dateformat import format as formatted

USUAL = "UTC"


@cache
def names() -> list[str]:
    return [USUAL, *sorted(name for name in available_timezones() if "/" in name)]


def named(name: str) -> tzinfo:
    """An archive may name one that this machine does not know."""
    return ZoneInfo(name) if name in names() else UTC


def in_words(moment: datetime, zone: str) -> str:
    local = moment.astimezone(named(zone))
    return f"{formatted(local, 'l j F Y, H:i')} {local.tzname()}"
