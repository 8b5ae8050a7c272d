"""The pages of those who have no seat yet: a player with an invitation, and a TV."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts import throttle
from accounts.actions import user_or_guest
from campaigns import actions
from campaigns.access import SCREEN_SEAT
from campaigns.forms import NameForm
from campaigns.models import Campaign, Pairing, Seat, SeatClaim
from campaigns.standing import standing_of


def _invited_to(token: str) -> Campaign:
    return get_object_or_404(Campaign, invitation=token, deleted_at=None, unfinished_at=None)


def _tried(request: HttpRequest, token: str) -> Campaign:
    with throttle.attempt(request, throttle.WRONG_LINK) as tried:
        campaign = _invited_to(token)
        tried.passed = True
    return campaign


def _is_seated(request: HttpRequest, campaign: Campaign) -> bool:
    user = request.user.pk
    return user is not None and Seat.objects.filter(campaign=campaign, user=user).exists()


def _waiting(request: HttpRequest, same: bool) -> HttpResponse | None:
    """These pages ask every second whether anything has changed."""
    if "HX-Request" not in request.headers:
        return None
    return HttpResponse(status=204) if same else HttpResponseClientRefresh()


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = _tried(request, token)
    if _is_seated(request, campaign):
        return redirect(standing_of(campaign).url)
    old = Seat.removed(campaign).filter(user=request.user.pk or 0).first()
    initial = {"name": old.name} if old else None
    form = NameForm(request.POST if request.method == "POST" else None, initial=initial)
    form.fields["name"].label = "Your name"
    if form.is_valid():
        name = form.cleaned_data["name"]
        throttle.count(request, throttle.JOINING)
        user = user_or_guest(request, name)
        with form.refusals():
            actions.join(campaign, user, name)
            return redirect(campaign)
    context = {"campaign": campaign, "form": form, "players": Seat.claimable(campaign), "old": old}
    return render(request, "campaigns/join.html", context)


@require_POST
def claim_seat(request: HttpRequest, token: str, seat_id: int) -> HttpResponse:
    campaign = _tried(request, token)
    wanted = get_object_or_404(Seat.claimable(campaign), pk=seat_id)
    if not _is_seated(request, campaign):
        if wanted.has_password and "anyway" not in request.POST:
            context = {"campaign": campaign, "wanted": wanted}
            return render(request, "campaigns/has_password.html", context)
        throttle.count(request, throttle.JOINING)
        actions.claim_seat(wanted, user_or_guest(request, wanted.name))
    return redirect("await_seat", token)


@never_cache
def await_seat(request: HttpRequest, token: str) -> HttpResponse:
    claims = SeatClaim.current().filter(seat__campaign__invitation=token, seat__deleted_at=None)
    claim = claims.filter(user=request.user.pk or 0).first()
    if answer := _waiting(request, same=claim is not None):
        return answer
    campaign = _tried(request, token)
    if _is_seated(request, campaign):
        return redirect(campaign)
    return render(request, "campaigns/await_seat.html", {"campaign": campaign, "claim": claim})


def _paired_seat(request: HttpRequest) -> Seat | None:
    seats = Seat.reachable().select_related("campaign")
    return seats.filter(pk=request.session.get(SCREEN_SEAT, 0)).first()


@transaction.atomic
def _take_up_pairing(request: HttpRequest) -> bool:
    """Whether a GM has typed this TV's code. If so, the TV gives up any seat that it had."""
    typed = Pairing.objects.filter(pk=request.session.get("pairing", 0)).exclude(seat=None).first()
    if typed is None:
        return False
    if old := _paired_seat(request):
        actions.unpair_screen(old)
    request.session[SCREEN_SEAT] = typed.seat_id
    typed.delete()
    return True


@require_safe
@never_cache
def tv(request: HttpRequest) -> HttpResponse:
    """A paired TV goes on to its screen, unless that is put away or the TV asks to `move`."""
    is_moving = "move" in request.GET
    if "HX-Request" not in request.headers and _take_up_pairing(request):
        is_moving = False
    seat = _paired_seat(request)
    goes_on = seat is not None and not (seat.campaign.deleted_at or is_moving)
    pairing = Pairing.current().filter(pk=request.session.get("pairing", 0), seat=None).first()
    has_lost_it = seat is None and request.session.get("names_a_campaign")
    if answer := _waiting(request, same=pairing is not None and not (goes_on or has_lost_it)):
        return answer
    if seat and goes_on:
        return redirect("screen", seat.campaign_id)
    if pairing is None:
        throttle.count(request, throttle.NEW_TV)
        pairing = actions.new_pairing()
    request.session["pairing"] = pairing.pk
    request.session["names_a_campaign"] = seat is not None
    context = {"code": pairing.code, "campaign": seat and seat.campaign}
    return render(request, "campaigns/tv.html", context)
