"""Limits on guessing. They are in the database, so that they hold across workers and restarts."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256
from ipaddress import ip_address, ip_network
from math import ceil

from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Strike
from rules.wording import counted

WINDOW = timedelta(minutes=15)


@dataclass(frozen=True)
class Limit:
    """A table shares one address, so one person's typos must not lock out the rest."""

    purpose: str
    tries: str  # what there have been too many of
    per_address: int
    per_address_and_name: int | None = None
    per_name: int | None = None


SIGN_IN = Limit("sign-in", "wrong passwords", per_address=50, per_address_and_name=10, per_name=200)
WRONG_LINK = Limit("wrong link", "wrong links", per_address=30)
JOINING = Limit("joining", "newcomers from this address", per_address=100)
NEW_TV = Limit("new TV", "TV codes for this address", per_address=60)
PAIRING = Limit("pairing", "wrong codes", per_address=30, per_name=10)


class TooMany(Exception):
    def __init__(self, tries: str, wait: timedelta) -> None:
        self.minutes = max(1, ceil(wait / timedelta(minutes=1)))
        super().__init__(
            f"Too many {tries}. Wait {counted(self.minutes, 'minute')}, and try again."
        )


@dataclass
class Try:
    passed: bool = False


def _address(request: HttpRequest) -> str:
    """One IPv6 connection has a whole /64."""
    try:
        found = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return ""
    found = getattr(found, "ipv4_mapped", None) or found
    return str(found if found.version == 4 else ip_network((int(found), 64), strict=False))


def _digest(name: str) -> str:
    """What is typed for a name is sometimes a password."""
    return sha256(name.casefold().encode(errors="replace")).hexdigest()


def forgive(username: str) -> None:
    """After a reset of its password."""
    Strike.objects.filter(purpose=SIGN_IN.purpose, name=_digest(username)).delete()


def count(request: HttpRequest, limit: Limit, name: str = "") -> Strike:
    """It counts before it is judged, so that tries at the same moment all count."""
    digest = _digest(name)
    Strike.objects.filter(at__lt=timezone.now() - WINDOW).delete()
    strike = Strike.objects.create(purpose=limit.purpose, address=_address(request), name=digest)
    others = Strike.objects.filter(purpose=limit.purpose).exclude(pk=strike.pk).order_by("-at")
    for most, alike in (
        (limit.per_address, others.filter(address=strike.address)),
        (limit.per_address_and_name, others.filter(address=strike.address, name=digest)),
        (limit.per_name, others.filter(name=digest)),
    ):
        if most and (oldest := alike[most - 1 :].first()):
            strike.delete()
            raise TooMany(limit.tries, oldest.at + WINDOW - timezone.now())
    return strike


@contextmanager
def attempt(request: HttpRequest, limit: Limit, name: str = "") -> Iterator[Try]:
    """It stays counted unless it has `passed`. Use it outside any transaction."""
    strike = count(request, limit, name)
    tried = Try()
    yield tried
    if tried.passed:
        strike.delete()
