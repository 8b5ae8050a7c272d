"""Who may reach what: a stranger gets 404, and a seat in the wrong role 403."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from campaigns import previews
from campaigns.models import Role, Row, Seat

GM = (Role.GM,)
PEOPLE = (Role.GM, Role.PLAYER)
EVERYONE = tuple(Role)

SCREEN_SEAT = "screen_seat"  # the session key of a paired TV

R = TypeVar("R", bound=Row)
View = Callable[..., HttpResponseBase]


def find_seat(request: HttpRequest, campaign_id: int) -> Seat | None:
    """The user's own seat, or else the one that this browser was paired to as a TV."""
    held = Q(pk=request.session.get(SCREEN_SEAT, 0), role=Role.SCREEN)
    if request.user.is_authenticated:
        # A stream outlives its request, and must end when the password changes.
        held |= Q(user=request.user, user__password=request.user.password)
    seats = Seat.objects.filter(held, campaign=campaign_id, campaign__deleted_at=None)
    return min(seats.select_related("campaign"), key=lambda s: s.role == Role.SCREEN, default=None)


def seat_of(
    request: HttpRequest, campaign_id: int, roles: tuple[Role, ...], game: str = ""
) -> Seat:
    seat = find_seat(request, campaign_id)
    if seat is None or (game and game != seat.campaign.game):
        raise Http404
    if previewed := previews.seat_in(request):
        players = Seat.objects.filter(campaign=campaign_id, role=Role.PLAYER)
        if not seat.is_gm:
            raise Http404
        seat = get_object_or_404(players.select_related("campaign"), pk=previewed)
        seat.previewed = True
    if seat.role not in roles:
        raise PermissionDenied(
            "Only the GM can do that." if roles == GM else "The shared screen can only watch."
        )
    return seat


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
    rows = model.everything if deleted_too else model.objects
    return get_object_or_404(rows, pk=pk, **{model.campaign_lookup: seat.campaign_id})
