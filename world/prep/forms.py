from django import forms

from campaigns.forms import Form, NameField, NumberField
from campaigns.models import Backdrop
from notes.models import PageKind
from rules.calendar import MAX_MONTHS, MAX_YEAR
from rules.clock import LAST_DAY
from scenes.models import SceneKind


class KindForm(Form):
    kind = forms.ChoiceField(choices=SceneKind, required=False)


class BackdropForm(Form):
    backdrop = forms.ChoiceField(choices=Backdrop, required=False)


class PlaceForm(Form):
    """With neither, the scene has no place."""

    place = forms.IntegerField(required=False)
    title = NameField(required=False)  # of a new one


class DateForm(Form):
    day = NumberField(1, LAST_DAY)
    month = NumberField(0, MAX_MONTHS - 1, required=False)
    year = NumberField(-MAX_YEAR, MAX_YEAR, required=False)
    time = forms.CharField(required=False)


class NewTieForm(Form):
    title = NameField(error_messages={"required": "Give it a title."})
    kind = forms.TypedChoiceField(
        choices=[(each.value, each.label) for each in (PageKind.HANDOUT, PageKind.THREAD)],
        coerce=PageKind,
    )
