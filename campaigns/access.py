"""Who may reach what: a stranger gets 404, and a seat in the wrong role 403."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TypeVar

from django.contrib.sessions.models import Session
from django.core.exceptions import PermissionDenied
from django.db.models import F, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.database.prepared import prepared
from campaigns.models import Campaign, Role, Seat, SoftDeleteModel
from campaigns.web import view_as

GM = (Role.GM,)
PEOPLE = (Role.GM, Role.PLAYER)
EVERYONE = tuple(Role)

SCREEN_SEAT = "screen_seat"  # the session key of a paired TV

R = TypeVar("R", bound=SoftDeleteModel)
View = Callable[..., HttpResponseBase]


def the_table(campaign: Campaign) -> Seat:
    """A seat that knows only what every player does, whoever has the shared screen open."""
    return Seat(pk=0, campaign=campaign, role=Role.SCREEN)


def find_seat(request: HttpRequest, campaign_id: int) -> Seat | None:
    """The user's own seat, or else the one that this browser was paired to as a TV."""
    paired = request.session.get(SCREEN_SEAT, 0)
    user = request.user.pk or 0
    return _held(request, _seats_of(campaign_id, paired, user))


def _seats(campaign_id: int) -> QuerySet[Seat]:
    seats = Seat.reachable().filter(campaign=campaign_id, campaign__deleted_at=None)
    return seats.select_related("campaign")


@prepared
def _seats_of(campaign_id: int, paired: int, user: int) -> QuerySet[Seat]:
    return _seats(campaign_id).filter(Q(pk=paired) | Q(user=user))


@prepared
def _with_passwords(campaign_id: int) -> QuerySet[Seat]:
    return _seats(campaign_id).annotate(password=F("user__password"))


def _held(request: HttpRequest, seats: Iterable[Seat]) -> Seat | None:
    paired = request.session.get(SCREEN_SEAT)
    user = request.user.pk
    found = None
    for seat in seats:
        if user and seat.user_id == user:
            return seat
        if seat.pk == paired and seat.role == Role.SCREEN:
            found = seat
    return found


def seat_of(
    request: HttpRequest, campaign_id: int, roles: tuple[Role, ...], game: str = ""
) -> Seat:
    return _admitted(request, find_seat(request, campaign_id), roles, game)


def _admitted(request: HttpRequest, seat: Seat | None, roles: tuple[Role, ...], game: str) -> Seat:
    if seat is None or (game and game != seat.campaign.game):
        raise Http404
    if previewed := view_as.seat_in(request):
        if not seat.is_gm:
            raise Http404
        # It has a campaign of its own, whose addresses are not for the other streams.
        seat = get_object_or_404(_seats(seat.campaign_id), role=Role.PLAYER, pk=previewed)
        seat.previewed = True
    if seat.role not in roles:
        raise PermissionDenied(
            "Only the GM can do that." if roles == GM else "The shared screen can only watch."
        )
    return seat


def _still_kept(sessions: list[str | None]) -> set[str]:
    unexpired = Session.objects.filter(pk__in=sessions, expire_date__gt=timezone.now())
    return set(unexpired.values_list("pk", flat=True))


class StreamAccess:
    """A stream outlives its request. It must end with its seat, its sign-in or its password."""

    def __init__(self, campaign_id: int, requests: Iterable[HttpRequest]) -> None:
        self._signed_in = _still_kept([request.session.session_key for request in requests])
        self._seats = _with_passwords(campaign_id)
        self.campaign = self._seats[0].campaign if self._seats else None
        for seat in self._seats:  # they share one, and so all that it has loaded
            seat.campaign = self._seats[0].campaign

    def seat_of(self, request: HttpRequest, roles: tuple[Role, ...], game: str) -> Seat:
        return _admitted(request, self.own_seat(request), roles, game)

    def own_seat(self, request: HttpRequest) -> Seat | None:
        if request.session.session_key not in self._signed_in:
            return None
        password = getattr(request.user, "password", None)
        seats = (seat for seat in self._seats if vars(seat)["password"] in (password, None))
        return _held(request, seats)


def seated(roles: tuple[Role, ...]) -> Callable[[View], View]:
    """Calls the view as `view(request, seat, …)`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(
            request: HttpRequest, campaign_id: int, game: str = "", **arguments: Any
        ) -> HttpResponseBase:
            return view(request, seat_of(request, campaign_id, roles, game), **arguments)

        return checked

    return decorate


def get(seat: Seat, model: type[R], pk: int, deleted_too: bool = False) -> R:
    found: list[R] = _row(model, deleted_too, seat.campaign_id, pk)
    if not found:
        raise Http404
    return found[0]


@prepared
def _row(model: type[R], deleted_too: bool, campaign_id: int, pk: int) -> QuerySet[R]:
    rows = model.everything if deleted_too else model.objects
    return rows.filter(pk=pk, **{model.campaign_lookup: campaign_id})
