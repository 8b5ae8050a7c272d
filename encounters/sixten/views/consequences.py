"""Picking, confirming and declining a consequence."""

from django.http import HttpRequest

from campaigns import access
from campaigns.access import GM, PEOPLE
from campaigns.forms import SeenForm
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from characters.access import played_by
from encounters.sixten import forms
from encounters.sixten.actions import consequences
from encounters.sixten.models import Consequence


@action(PEOPLE)
def pick(request: HttpRequest, seat: Seat, consequence_id: int) -> None:
    consequence = access.get(seat, Consequence, consequence_id)
    played_by(seat, consequence.winner_id)
    values = cleaned(forms.ConsequenceForm(request.POST))
    consequences.pick(seat, consequence, values["sentence"], values["story"])


@action(GM)
def settle(request: HttpRequest, seat: Seat, consequence_id: int) -> None:
    consequence = access.get(seat, Consequence, consequence_id)
    values = cleaned(forms.ConsequenceForm(request.POST))
    consequences.settle(seat, consequence, values["sentence"], values["story"])


@action(GM)
def decline(request: HttpRequest, seat: Seat) -> None:
    seen = cleaned(SeenForm(request.POST))["seen"]
    consequences.decline(seat, [access.get(seat, Consequence, pk) for pk in seen])
