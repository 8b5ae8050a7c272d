from typing import Any

from django import forms

from campaigns.forms import EnumField, Form, NumberField
from rules.calendar import MAX_YEAR
from rules.clock import CHOSEN_PACES, DAY, HOUR, LAST_DAY, Pace, Span

MAX_DAYS = 365  # at once
MAX_MONTHS_TEXT = 5000
UNITS = {"minutes": 1, "hours": HOUR, "days": DAY}


class SeenClockForm(Form):
    """`now` is the moment that the page showed."""

    now = NumberField(0, LAST_DAY * DAY)


class SpanForm(SeenClockForm):
    amount = forms.IntegerField(
        min_value=1,
        error_messages=dict.fromkeys(
            ("required", "invalid", "min_value"), "Give a whole number, 1 or more."
        ),
    )
    unit = forms.ChoiceField(
        choices=[(unit, unit) for unit in UNITS],
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), "Choose minutes, hours or days."
        ),
    )
    pace = EnumField(
        Pace, choices=[(pace.value, pace.label) for pace in CHOSEN_PACES], required=False
    )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if not self.errors:
            minutes = values["amount"] * UNITS[values["unit"]]
            values["span"] = Span(minutes, values["pace"] or Pace.USUAL)
            if minutes > MAX_DAYS * DAY:
                self.add_error("amount", f"At most {MAX_DAYS} days can pass at once.")
        return values


class DowntimeClockForm(Form):
    now = NumberField(0, LAST_DAY * DAY, required=False)


class CalendarForm(Form):
    months = forms.CharField(
        required=False,
        max_length=MAX_MONTHS_TEXT,
        error_messages={
            "max_length": "That is %(show_value)d characters, and the limit is %(limit_value)d."
        },
    )
    this_year = NumberField(-MAX_YEAR, MAX_YEAR, required=False)
