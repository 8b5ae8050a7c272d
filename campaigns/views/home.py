from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import User
from accounts.sign_ins import posted_from
from campaigns import actions, games
from campaigns.forms import CampaignForm
from campaigns.models import Seat
from campaigns.standing import Standing, standing_of


def gm_account(request: HttpRequest) -> User:
    if not (isinstance(request.user, User) and request.user.may_run_campaigns):
        raise PermissionDenied("To run a campaign here, ask the host for a GM’s invitation.")
    return request.user


def _with_standings(seats: QuerySet[Seat]) -> list[tuple[Seat, Standing]]:
    """The one that was played last, or else made last, comes first."""
    found = [(seat, standing_of(seat.campaign)) for seat in seats.select_related("campaign")]
    return sorted(
        found, key=lambda it: it[1].last_played or it[0].campaign.created_at, reverse=True
    )


@login_required
def home(request: HttpRequest) -> HttpResponse:
    form = CampaignForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        seat = actions.create_campaign(gm_account(request), **form.cleaned_data)
        return redirect(seat.campaign)
    seats = Seat.reachable().filter(user=request.user.pk, campaign__deleted_at=None)
    listed = _with_standings(seats)
    context: dict[str, object] = {
        "form": form,
        "game_choices": zip(form["game"], games.installed.values(), strict=True),
        "games_with_samples": [game for game in games.installed.values() if game.sample],
        "seats": [each for each in listed if not each[0].campaign.is_sample],
        "samples": [each for each in listed if each[0].campaign.is_sample],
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
