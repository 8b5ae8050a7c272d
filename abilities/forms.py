from hashlib import sha256
from typing import Any
from unicodedata import normalize

from django import forms
from django.db.models import BigIntegerField

from abilities.actions import EVERY_PC
from campaigns.forms import EnumField, Form, IdsField, NameField, OnceForm
from rules.abilities import MAX_NAME, MAX_TEXT, BaseAbility, Moment


class AbilityForm(OnceForm):
    was = forms.CharField(widget=forms.HiddenInput, required=False)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    name = NameField(max_length=MAX_NAME)
    text = forms.CharField(
        label="What it does",
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=f"For your eyes, in up to {MAX_TEXT} characters.",
    )
    moment = EnumField(
        Moment,
        label="When",
        initial=Moment.AT_WILL,
        help_text="You are reminded then, on Play. One that is at will waits on the GMC’s panel.",
    )
    stops = forms.BooleanField(label="Stop play there until I have answered", required=False)

    def clean_text(self) -> str:
        """One paragraph, since a spreadsheet gives each ability one line."""
        text = " ".join(self.cleaned_data["text"].split())
        return normalize("NFC", text) if len(text) < 10 * MAX_TEXT else text

    def clean_stops(self) -> bool:
        """The box is out of sight for an ability that has no moment."""
        return self.cleaned_data["stops"] and self.cleaned_data.get("moment") is not Moment.AT_WILL

    def ability(self, kind: type[BaseAbility], effects: tuple[Any, ...]) -> BaseAbility:
        values = {name: self.cleaned_data[name] for name in ("name", "text", "moment", "stops")}
        return kind(**values, effects=effects)


class NamedForm(Form):
    name = forms.CharField()


class OtherForm(Form):
    other = forms.IntegerField(
        required=False, min_value=EVERY_PC, max_value=BigIntegerField.MAX_BIGINT
    )


class UseForm(NamedForm, OtherForm):
    seen = forms.IntegerField(required=False)  # the campaign's revision

    def key(self, gmc: int) -> str:
        """Two GMs who tap the same thing on the same page mean one use."""
        if self.cleaned_data["seen"] is None:
            return ""
        return sha256(ascii((gmc, self.cleaned_data)).encode()).hexdigest()[:22]


class RemindersForm(OtherForm):
    reminder = IdsField()
