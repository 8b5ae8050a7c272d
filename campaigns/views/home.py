from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import User
from accounts.sign_ins import posted_from
from campaigns import actions, backdrops, games
from campaigns.clock import Clock
from campaigns.forms import CampaignForm
from campaigns.models import Seat
from rules.clock import START


def gm_account(request: HttpRequest) -> User:
    if not (isinstance(request.user, User) and request.user.may_run_campaigns):
        raise PermissionDenied("To run a campaign here, ask the host for a GM’s invitation.")
    return request.user


def _with_backdrops(seats: QuerySet[Seat]) -> list[tuple[Seat, str]]:
    clocks = Clock.everything.filter(campaign=OuterRef("campaign"))
    timed = seats.annotate(now=Subquery(clocks.values("now")))
    return [
        (seat, backdrops.at(START if seat.now is None else seat.now, seat.campaign.backdrop))
        for seat in timed
    ]


@login_required
def home(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        seat = actions.create_campaign(gm_account(request), **form.cleaned_data)
        return redirect(seat.campaign)
    seats = Seat.reachable().filter(user=request.user.pk, campaign__deleted_at=None)
    context: dict[str, object] = {
        "form": form,
        "game_choices": zip(form["game"], games.installed.values(), strict=True),
        "games_with_samples": [game for game in games.installed.values() if game.sample],
        "seats": _with_backdrops(seats.select_related("campaign").order_by("-pk")),
    }
    away = Seat.reachable().filter(user=request.user.pk, campaign__deleted_at__isnull=False)
    context["put_away"] = away.filter(is_founder=True).select_related("campaign")
    return render(request, "campaigns/home.html", context)


@posted_from("home")
def bring_back(request: HttpRequest, seat_id: int) -> HttpResponse:
    seat = get_object_or_404(Seat.reachable(), pk=seat_id, user=request.user.pk)
    if not seat.is_founder:
        raise PermissionDenied("Only the campaign’s founder can do that.")
    actions.put_away(seat, away=False)
    return redirect(seat.campaign)
