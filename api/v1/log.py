"""The log, in the words that the Journal has for this seat."""

from dataclasses import dataclass
from datetime import datetime

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from api.v1.basics import LARGEST_ID, LONGEST_PAGE, PAGE_LENGTH, answers, seat_for
from campaigns.history import log
from campaigns.history.log import LogLine
from campaigns.history.viewpoint import Viewpoint

router = Router(tags=["Log"])


@dataclass(frozen=True, kw_only=True)
class Line:
    id: int
    at: datetime
    by: str | None
    text: str
    details: list[str]
    is_secret: bool
    is_undone: bool


@dataclass(frozen=True)
class Lines:
    """Oldest first. Send `cursor` as `after` for what follows, now or later."""

    items: list[Line]
    cursor: int
    has_more: bool


class From(BaseModel):
    after: int | None = Field(
        None, ge=0, le=LARGEST_ID, description="0 is the start. With none, the newest are given"
    )
    limit: int = Field(PAGE_LENGTH, ge=1, le=LONGEST_PAGE)


def line_of(line: LogLine) -> Line:
    return Line(
        id=line.id,
        at=line.at,
        by=line.by or None,
        text=line.words.text,
        details=list(line.words.details),
        is_secret=line.secret,
        is_undone=line.undone,
    )


@router.get("/{int:campaign_id}/log", response=answers(Lines))
def read_log(request: HttpRequest, campaign_id: int, start: Query[From]) -> Lines:
    seat = seat_for(request, campaign_id)
    reader = Viewpoint(seat.campaign, seat.is_gm)
    if start.after is None:
        lines = log.filtered_lines(reader, log.LogFilter(), start.limit)[0][::-1]
    else:
        lines = log.lines_after(reader, start.after, start.limit + 1)
    page = lines[: start.limit]
    cursor = page[-1].id if page else start.after or 0
    return Lines(list(map(line_of, page)), cursor, has_more=len(lines) > start.limit)
