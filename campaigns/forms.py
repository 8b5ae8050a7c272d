import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.db.models import BigIntegerField

from accounts.models import NAME_LENGTH, new_token
from campaigns import games
from campaigns.models import DEFAULT_GAME, Backdrop, FoeHealth
from rules.calendar import MAX_MONTHS, MAX_YEAR, Date, read_time
from rules.clock import LAST_DAY
from rules.errors import RuleError
from rules.state import LabelledEnum


class NameField(forms.CharField):
    default_error_messages = {
        "required": "Type a name.",
        "max_length": "That is %(show_value)d characters long, and the limit is %(limit_value)d.",
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": NAME_LENGTH, **options})
        self.widget.attrs["autocomplete"] = "off"

    def to_python(self, value: Any) -> str:
        name = " ".join((super().to_python(value) or "").split())
        # A longer one is refused anyway, and sorting a long run of accents stops every thread.
        return unicodedata.normalize("NFC", name) if len(name) < 10 * NAME_LENGTH else name


class EnumField(forms.TypedChoiceField):
    """One member of an enum."""

    def __init__(self, kind: type[LabelledEnum], **options: Any) -> None:
        super().__init__(**{"choices": kind.choices(), **options}, coerce=kind, empty_value=None)


class NumberField(forms.IntegerField):
    def __init__(self, lowest: int, highest: int, **options: Any) -> None:
        message = f"Give a whole number from {lowest} to {highest}."
        messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
        super().__init__(min_value=lowest, max_value=highest, error_messages=messages, **options)


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[int]:
        # SQLite fails on a list that holds a number too large for its columns.
        largest = BigIntegerField.MAX_BIGINT
        one_id = forms.IntegerField(min_value=-largest, max_value=largest)
        return [one_id.clean(each) for each in value or ()]


class Form(forms.Form):
    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Show a refusal by the rules at the field that it names."""
        try:
            yield
        except RuleError as error:
            self.add_error(error.field if error.field in self.fields else None, str(error))


class OnceForm(Form):
    """Carries a key by which `write` knows it, should it be sent twice."""

    key = forms.CharField(
        widget=forms.HiddenInput, initial=new_token, max_length=22, required=False
    )


class NameForm(Form):
    name = NameField()


class GameForm(Form):
    game = forms.TypedChoiceField(
        choices=games.choices,
        required=False,
        empty_value=DEFAULT_GAME,
        initial=DEFAULT_GAME,
        widget=forms.RadioSelect,
    )


class CampaignForm(GameForm):
    name = NameField(label="Campaign name")


class FoeHealthForm(Form):
    shown = forms.ChoiceField(choices=FoeHealth)


class BackdropForm(Form):
    backdrop = forms.ChoiceField(choices=Backdrop)


class SwitchForm(Form):
    on = forms.BooleanField(required=False)


class SeenForm(Form):
    seen = IdsField()


class CodeForm(Form):
    code = forms.CharField(error_messages={"required": "Type the code that the TV shows."})

    def clean_code(self) -> str:
        return "".join(filter(str.isalnum, self.cleaned_data["code"])).upper()


class DateForm(Form):
    """A moment on the campaign's calendar."""

    day = NumberField(1, LAST_DAY)
    month = NumberField(0, MAX_MONTHS - 1, required=False)
    year = NumberField(-MAX_YEAR, MAX_YEAR, required=False)
    time = forms.CharField(required=False)

    @property
    def date(self) -> Date:
        values = self.cleaned_data
        return Date(values["day"], values["month"], values["year"])

    @property
    def minute(self) -> int:
        return read_time(self.cleaned_data["time"])
