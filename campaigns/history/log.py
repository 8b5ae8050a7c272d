"""Reading the log: the newest lines, or those that a filter finds."""

from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import QuerySet

from campaigns import extensions
from campaigns.database.prepared import prepared
from campaigns.history.events import Words, worded
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import LogEntry
from campaigns.search_text import SearchQuery

# How many are shown beside the game.
GM_LINES = 12
TABLE_LINES = 5


@dataclass(frozen=True)
class LogLine:
    id: int
    at: datetime
    by: str
    words: Words
    secret: bool
    undone: bool
    undoable: bool


@dataclass(frozen=True)
class Period:
    """A stretch of revisions, such as a game session."""

    name: str
    start: int
    end: int | None


@dataclass(frozen=True)
class LogFilter:
    query: SearchQuery = field(default=SearchQuery(""))
    topic: str = ""
    period: Period | None = None


def _readable(campaign_id: int, is_gm: bool) -> QuerySet[LogEntry]:
    entries = LogEntry.objects.filter(campaign=campaign_id).defer("changes").order_by("-pk")
    return entries if is_gm else entries.filter(secret=False)


@prepared
def _newest(campaign_id: int, is_gm: bool) -> QuerySet[LogEntry]:
    return _readable(campaign_id, is_gm)[: GM_LINES if is_gm else TABLE_LINES]


def _line(entry: LogEntry, reader: Viewpoint) -> LogLine:
    return LogLine(
        entry.pk,
        entry.created_at,
        reader.name("seat", entry.seat_id) if entry.seat_id else "",
        worded(entry, reader),
        entry.secret,
        undone=entry.undone is not None,
        undoable=entry.undoable and reader.is_gm,
    )


def newest_lines(reader: Viewpoint) -> list[LogLine]:
    """The newest entries that the reader may see."""
    return reader.campaign.once(
        ("log", reader.is_gm),
        lambda: [_line(entry, reader) for entry in _newest(reader.campaign.pk, reader.is_gm)],
    )


def lines_after(reader: Viewpoint, after: int, number: int) -> list[LogLine]:
    """The oldest first. A campaign's entries are written under its lock, so none turns up late."""
    entries = _readable(reader.campaign.pk, reader.is_gm).filter(pk__gt=after)
    return [_line(entry, reader) for entry in entries.order_by("pk")[:number]]


def lines_by(reader: Viewpoint, seat_id: int, after_revision: int) -> list[LogLine]:
    """What one seat has just done, the oldest first."""
    entries = _readable(reader.campaign.pk, reader.is_gm)
    own = entries.filter(seat=seat_id, revision__gt=after_revision)
    return [_line(entry, reader) for entry in own.order_by("pk")]


def filtered_lines(
    reader: Viewpoint,
    log_filter: LogFilter,
    number: int,
    before: int | None = None,
    depth: int = 5000,
) -> tuple[list[LogLine], int | None]:
    """Also gives the entry to go on from, if there may be more.

    Words are matched as this reader is told them, so that a search can turn up no secret. That
    takes wording each entry, so no more than `depth` are looked at.
    """
    entries = _readable(reader.campaign.pk, reader.is_gm)
    depth = depth if log_filter.query else number
    if before:
        entries = entries.filter(pk__lt=before)
    if log_filter.topic:
        own = [
            kind
            for kind, event in extensions.event_types.items()
            if event.topic == log_filter.topic
        ]
        entries = entries.filter(kind__in=own)
    if log_filter.period:
        end = log_filter.period.end or reader.campaign.revision
        entries = entries.filter(revision__range=(log_filter.period.start, end))
    found: list[LogLine] = []
    last = None
    for seen, entry in enumerate(entries[: depth + 1].iterator(200)):
        if len(found) == number or seen == depth:
            return found, last
        line = _line(entry, reader)
        last = entry.pk
        if not log_filter.query or log_filter.query.matches(line.words.text, *line.words.details):
            found.append(line)
    return found, None
