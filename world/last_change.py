"""A seat's last move, sorting or sharing of pages, which it is offered to take back.

Notes are outside undo, so this is kept with the sign-in. It never reaches the browser, since it may
name a parent that the seat cannot read.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import msgspec
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import new_token
from campaigns.models import Seat
from world.actions.arranging import Change

OFFERED_FOR = timedelta(hours=1)
_KEY = "world_last_change"


@dataclass(frozen=True)
class Offer:
    token: str
    said: str
    seat: int
    until: datetime


def keep(request: HttpRequest, seat: Seat, said: str, changes: Sequence[Change]) -> None:
    offer = Offer(new_token(), said, seat.pk, timezone.now() + OFFERED_FOR)
    request.session[_KEY] = [msgspec.json.encode(each).decode() for each in (offer, changes)]


def offer(request: HttpRequest, seat: Seat) -> Offer | None:
    if _KEY not in request.session or seat.previewed:
        return None
    found = msgspec.json.decode(request.session[_KEY][0], type=Offer)
    return found if found.seat == seat.pk and found.until > timezone.now() else None


def take(request: HttpRequest, seat: Seat, token: str) -> list[Change] | None:
    """It is offered no more. None if it was not the last."""
    found = offer(request, seat)
    if found is None or found.token != token:
        return None
    return msgspec.json.decode(request.session.pop(_KEY)[1], type=list[Change])
