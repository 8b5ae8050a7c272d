from typing import Any

from django import forms

from maps.models import SPAN
from notes.models import MAX_TEXT
from showing.subjects import Choice, Kind

LARGEST_ID = 2**63 - 1


class ChoiceForm(forms.Form):
    kind = forms.TypedChoiceField(choices=[(each, each) for each in Kind], coerce=Kind)
    which = forms.IntegerField(min_value=1, max_value=LARGEST_ID)

    @property
    def choice(self) -> Choice:
        return Choice(self.cleaned_data["kind"], self.cleaned_data["which"])


class KeyForm(forms.Form):
    key = forms.CharField(max_length=12)


class TurnForm(KeyForm):
    page = forms.IntegerField(min_value=1, max_value=MAX_TEXT)


class ViewForm(forms.Form):
    left = forms.IntegerField(min_value=0, max_value=SPAN)
    top = forms.IntegerField(min_value=0, max_value=SPAN)
    right = forms.IntegerField(min_value=0, max_value=SPAN)
    bottom = forms.IntegerField(min_value=0, max_value=SPAN)

    def clean(self) -> dict[str, Any]:
        edges = self.cleaned_data
        if not self.errors and (edges["right"] <= edges["left"] or edges["bottom"] <= edges["top"]):
            self.add_error("right", "That view holds none of the map.")
        return edges
