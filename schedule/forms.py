from datetime import UTC, datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from campaigns.forms import Form, NameField, NumberField
from campaigns.models import Campaign
from notes import passages
from scenes.models import MAX_HOURS, TEASER_LENGTH, USUAL_HOURS, GameSession
from schedule import zones
from schedule.actions import GameDate, stamp_of
from schedule.models import Answer

YEARS_AHEAD = 5
WEEK = timedelta(weeks=1)


class DateForm(Form):
    day = forms.DateField(
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        input_formats=["%Y-%m-%d"],
        error_messages={"required": "Choose a day.", "invalid": "Give the day as 2031-01-31."},
    )
    time = forms.TimeField(
        label="Starts at",
        widget=forms.TimeInput({"type": "time"}, "%H:%M"),
        error_messages={"required": "Choose a time.", "invalid": "Give the time as 19:30."},
    )
    time_zone = forms.ChoiceField(
        choices=lambda: [(name, name.replace("_", " ")) for name in zones.names()],
        help_text="Each player sees the time in their own.",
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a time zone."),
    )
    hours = NumberField(1, MAX_HOURS, label="Hours of play")
    teaser = NameField(
        required=False,
        max_length=TEASER_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text="A line to look forward to. Every player reads it.",
    )
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(None if data is None else data.copy(), initial=initial)
        self.fields["teaser"].widget.attrs.pop("maxlength")  # which would cut a pasted one short

    def clean_teaser(self) -> str:
        teaser: str = self.cleaned_data["teaser"]
        if passages.has_any(teaser):
            raise forms.ValidationError("Every player reads the teaser, so it keeps no %%secret%%.")
        return teaser

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if self.errors:
            return values
        now = timezone.now()
        if not now.year - 1 <= values["day"].year <= now.year + YEARS_AHEAD:
            self.add_error("day", f"Choose a day within the next {YEARS_AHEAD} years.")
            return values
        zone = zones.named(values["time_zone"])
        typed = datetime.combine(values["day"], values["time"].replace(second=0, microsecond=0))
        values["starts_at"] = typed.replace(tzinfo=zone).astimezone(UTC)
        if values["starts_at"].astimezone(zone).replace(tzinfo=None) != typed:
            self.add_error("time", "The clocks go forward then, so there is no such time that day.")
        elif values["starts_at"] + timedelta(hours=values["hours"]) < now:
            self.add_error("day", "That game would be over already. Choose a later day or time.")
        return values

    @property
    def date(self) -> GameDate:
        values = self.cleaned_data
        return GameDate(values["starts_at"], values["time_zone"], values["hours"], values["teaser"])


def to_begin_with(campaign: Campaign, session: GameSession | None) -> dict[str, Any]:
    """Its own date if that is still to come, or else the latest one's weekday and time."""
    now = timezone.now()
    is_coming = bool(session and session.starts_at and session.ends_at > now)
    dated = GameSession.objects.filter(campaign=campaign, starts_at__isnull=False)
    like = session if is_coming else dated.order_by("starts_at").last()
    initial = {"seen": stamp_of(session), "teaser": session.teaser if session else ""}
    if like is None or like.starts_at is None:
        return initial | {"time": "19:00", "hours": USUAL_HOURS}
    local = like.starts_at.astimezone(zones.named(like.time_zone))
    weeks = 0 if is_coming else max(0, (now - like.starts_at) // WEEK) + 1
    return initial | {
        "day": local.date() + weeks * WEEK,
        "time": local.time(),
        "time_zone": like.time_zone,
        "hours": like.hours,
    }


class ReplyForm(Form):
    answer = forms.TypedChoiceField(choices=Answer, coerce=Answer)
    seen = forms.DateTimeField(error_messages={"invalid": "Reload the page, and answer again."})
