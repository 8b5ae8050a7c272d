"""Who is calling, and how often."""

import time
from dataclasses import dataclass
from datetime import timedelta
from math import ceil
from threading import Lock

from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.http import Http404, HttpRequest
from django.utils import timezone

from api.models import Reach, Token, digest_of
from campaigns.access import the_table
from campaigns.database import steps
from campaigns.models import Campaign, Role, Seat

REQUESTS_A_MINUTE = 120
USE_IS_NOTED = timedelta(minutes=10)

_counting = Lock()


@dataclass(frozen=True)
class Caller:
    token: Token

    def seat(self, campaign_id: int, roles: tuple[Role, ...]) -> Seat:
        """With its campaign as it is now, so ask again after a write."""
        held = self.token.seat
        campaigns = Campaign.objects.filter(pk=held.campaign_id, deleted_at=None)
        campaign = campaigns.first() if campaign_id == held.campaign_id else None
        if campaign is None:
            raise Http404("This token is for another campaign.")
        held.campaign = campaign
        seat = the_table(campaign) if self.token.reach == Reach.SCREEN else held
        if seat.role == Role.SCREEN and seat.role not in roles:
            raise PermissionDenied("This token has only the shared screen’s view.")
        if seat.role not in roles:
            raise PermissionDenied("Only the GM can do that.")
        return seat


def find(request: HttpRequest) -> Caller | None:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    live = Token.objects.filter(
        digest=digest_of(secret.strip()),
        revoked_at=None,
        seat__in=Seat.reachable().filter(campaign__deleted_at=None),
        user=F("seat__user"),
    )
    token = live.select_related("seat").first()
    return Caller(token) if token else None


def caller_of(request: HttpRequest) -> Caller:
    caller: Caller = vars(request)["caller"]
    return caller


def seconds_to_wait(token: Token) -> int:
    """Counts this request. Each server process counts for itself, which costs no write."""
    key, now = f"api-rate:{token.digest}", time.time()
    with _counting:
        until, count = cache.get(key, (now, 0))
        if now >= until:
            until, count = now + 60, 0
        cache.set(key, (until, count + 1), 3600)
    return ceil(until - now) if count >= REQUESTS_A_MINUTE else 0


def note_use(token: Token) -> None:
    now = timezone.now()
    if token.used_at is None or now - token.used_at > USE_IS_NOTED:
        with steps.or_later():  # a full disk is no reason to refuse a read
            Token.objects.filter(pk=token.pk).update(used_at=now)
