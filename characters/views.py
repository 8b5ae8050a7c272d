from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from campaigns import access
from campaigns.access import GM, PEOPLE, seated
from campaigns.http import action, cleaned
from campaigns.models import Seat
from characters import actions
from characters.access import known_to
from characters.models import Character


class PlayerForm(forms.Form):
    player = forms.IntegerField(required=False)


@seated(PEOPLE)
def own_sheet(request: HttpRequest, seat: Seat) -> HttpResponse:
    own = known_to(seat).filter(seat=seat).first()
    return redirect(own) if own else redirect("characters", seat.campaign_id)


@action(PEOPLE)
def take(request: HttpRequest, seat: Seat, character_id: int) -> None:
    actions.hand_to(seat, get_object_or_404(known_to(seat), pk=character_id), seat)


@action(GM)
def hand_to(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = access.get(seat, Character, character_id)
    player = cleaned(PlayerForm(request.POST))["player"]
    actions.hand_to(seat, character, access.get(seat, Seat, player) if player else None)


@action(GM)
def delete(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.get(seat, Character, character_id)
    actions.delete(seat, character)
    messages.success(request, f"{character} is deleted. The log can undo that.")
    return HttpResponseClientRedirect(reverse("characters", args=[seat.campaign_id]))
