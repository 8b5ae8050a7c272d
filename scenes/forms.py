from django import forms
from django.http import QueryDict

from campaigns.forms import EnumField, Form, IdsField, NameField, NumberField, OnceForm
from campaigns.web.responses import cleaned
from notes.forms import LongTextForm
from rules.sides import Side
from scenes.actions.extras import MAX_NAME
from scenes.models import MAX_CAST
from scenes.sides import NEUTRAL


class TitleForm(Form):
    title = NameField(error_messages={"required": "Give the scene a title."})


class NewSceneForm(TitleForm):
    session = forms.IntegerField(required=False)


class SceneForm(LongTextForm):
    title = NameField(
        error_messages={"required": "Give the scene a title."}, show_hidden_initial=True
    )


class MoveForm(Form):
    """With neither, to the end of its own game session."""

    before = forms.IntegerField(required=False)
    session = forms.IntegerField(required=False)


class GoingForm(Form):
    going = IdsField(required=False)


def going(data: QueryDict) -> list[int] | None:
    """Who leaves an open scene for this one, if the GM was asked."""
    return cleaned(GoingForm(data))["going"] if "split" in data else None


class SessionForm(Form):
    title = NameField(required=False)


class EndForm(Form):
    who = IdsField(required=False)
    xp = NumberField(0, 99)


class MaskForm(Form):
    hidden = forms.BooleanField(required=False)
    alias = NameField(required=False)


class SideForm(Form):
    side = forms.ChoiceField(choices=[*Side.choices(), (NEUTRAL, "Neutral")])

    def clean_side(self) -> Side | None:
        chosen = self.cleaned_data["side"]
        return None if chosen == NEUTRAL else Side(chosen)


class CastForm(MaskForm):
    character = forms.IntegerField(error_messages={"required": "Choose who to add."})
    side = EnumField(Side, required=False)


class ExtrasForm(OnceForm):
    number = NumberField(1, MAX_CAST)
    name = NameField(required=False, max_length=MAX_NAME)
    like = forms.RegexField(r"^([a-z]+|[0-9]{1,18})\Z")
    hidden = forms.BooleanField(required=False)
    side = EnumField(Side, required=False)
