"""Deleting an account, with what was its alone."""

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import throttle
from accounts.models import User
from campaigns.door import write
from campaigns.forms import Form
from campaigns.http import posted
from campaigns.models import Campaign, Role, Seat
from characters.models import HalfMade, Jotting
from notes.models import Audience, Note


class LeavingForm(Form):
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )


def run_alone(user: User) -> list[Campaign]:
    """Those that would be left without a GM."""
    gms = Seat.objects.filter(role=Role.GM, user__isnull=False)
    shared = gms.exclude(user=user).values("campaign")
    return list(
        Campaign.objects.filter(pk__in=gms.filter(user=user).values("campaign")).exclude(
            pk__in=shared
        )
    )


@transaction.atomic
def delete_account(user: User) -> None:
    """Her seats stay, unclaimed, so what only she could read has to go."""
    doomed = run_alone(user)
    for seat in Seat.everything.filter(user=user).select_related("campaign").order_by("campaign"):
        with write(seat.campaign):
            Note.everything.filter(author=seat, audience=Audience.PRIVATE).delete()
            Jotting.objects.filter(seat=seat).delete()
            HalfMade.objects.filter(seat=seat).delete()
    for campaign in doomed:
        campaign.delete()
    user.delete()


@login_required
def page(request: HttpRequest) -> HttpResponse:
    user = User.objects.get(pk=request.user.pk or 0)
    if user.is_superuser:
        raise PermissionDenied("The host’s account stays for as long as this install does.")
    form = LeavingForm(posted(request))
    if user.is_guest:
        del form.fields["password"]
    if form.is_valid():
        with throttle.attempt(request, throttle.SIGN_IN, user.username) as tried:
            tried.passed = user.is_guest or user.check_password(form.cleaned_data["password"])
        if tried.passed:
            delete_account(user)
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("sign_in")
        form.add_error("password", "That is not your password.")
    return render(request, "archives/leaving.html", {"form": form, "doomed": run_alone(user)})
