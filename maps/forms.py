from django import forms

from campaigns.forms import Form, NameField, NumberField, OnceForm
from maps.models import SPAN, Spot


class SpotForm(Form):
    x = NumberField(0, SPAN)
    y = NumberField(0, SPAN)

    @property
    def spot(self) -> Spot:
        return Spot(self.cleaned_data["x"], self.cleaned_data["y"])


class TargetForm(Form):
    """With neither, the pin leads nowhere."""

    note = forms.IntegerField(required=False)
    character = forms.IntegerField(required=False)


class NewPinForm(SpotForm, TargetForm, OnceForm):
    q = NameField(required=False)  # what was searched for, which names a label or a new place
    new_place = forms.BooleanField(required=False)
    secret = forms.BooleanField(required=False)


class PartyForm(SpotForm):
    group = NameField(required=False)


class LabelForm(Form):
    label = NameField(required=False)
