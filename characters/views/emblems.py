from django import forms
from django.http import HttpRequest

from campaigns.access import PEOPLE
from campaigns.emblems.designs import Charge, Colour, Field
from campaigns.forms import Form
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from characters import actions
from characters.access import played_by


def _part(kind: type[Colour | Field | Charge]) -> forms.TypedChoiceField:
    choices = [(each.value, each.value) for each in kind]
    return forms.TypedChoiceField(choices=choices, coerce=kind, empty_value=None, required=False)


class EmblemForm(Form):
    colour = _part(Colour)
    field = _part(Field)
    charge = _part(Charge)
    reset = forms.BooleanField(required=False)


@action(PEOPLE)
def set_emblem(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    parts = cleaned(EmblemForm(request.POST))
    if parts.pop("reset"):
        actions.reset_emblem(seat, character)
    else:
        actions.change_emblem(seat, character, **parts)
