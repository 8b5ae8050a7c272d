from django import forms

from campaigns.forms import Form, NameField
from campaigns.models import Backdrop
from notes.models import PageKind
from scenes.models import SceneKind


class KindForm(Form):
    kind = forms.ChoiceField(choices=SceneKind, required=False)


class BackdropForm(Form):
    backdrop = forms.ChoiceField(choices=Backdrop, required=False)


class PlaceForm(Form):
    """With neither, the scene has no place."""

    place = forms.IntegerField(required=False)
    title = NameField(required=False)  # of a new one


class NewTieForm(Form):
    title = NameField(error_messages={"required": "Give it a title."})
    kind = forms.TypedChoiceField(
        choices=[(each.value, each.label) for each in (PageKind.HANDOUT, PageKind.THREAD)],
        coerce=PageKind,
    )
