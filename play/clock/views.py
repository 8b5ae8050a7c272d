"""The clock's page, and the GM's taps on it and on Play."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from campaigns.access import GM
from campaigns.clock import TimeReport, clock_of
from campaigns.errors import Stale
from campaigns.forms import DateForm
from campaigns.large_work import large_work
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Region
from campaigns.web.responses import action, cleaned, valid
from play.clock import actions, forms, passing
from play.clock.controls import ClockControls, clock_controls
from play.clock.game import game_clock
from rules.calendar import MAX_MONTH_DAYS, MAX_MONTHS, Calendar, Date, read_months
from rules.clock import Span, night_from, time_of_day

NEW_LINE = SafeString("&#10;")  # a frame is sent as one line


@dataclass(frozen=True)
class ClockPage(Region):
    template = "play/clock.html"

    controls: ClockControls
    hint: str
    calendar: Calendar
    months: SafeString  # as they are typed
    date: Date
    time: str
    max_months: int = MAX_MONTHS
    max_days: int = MAX_MONTH_DAYS


@live(GM)
def clock_page(request: HttpRequest, seat: Seat) -> Page:
    clock = clock_of(seat.campaign)
    region = ClockPage(
        controls=clock_controls(seat.campaign, fighting=False),
        hint=game_clock(seat.campaign).hint,
        calendar=clock.calendar,
        months=format_html_join(
            NEW_LINE, "{} {}", ((m.name, m.days) for m in clock.calendar.months)
        ),
        date=clock.calendar.date(clock.now),
        time=time_of_day(clock.now),
    )
    return Page("Date and calendar", "clock", region.template, region, styles=["css/gm_play.css"])


@action(GM)
@large_work()
def pass_span(request: HttpRequest, seat: Seat) -> str:
    values = cleaned(forms.SpanForm(request.POST))
    return passing.pass_time(seat, values["span"], values["now"])


@action(GM)
@large_work()
def pass_night(request: HttpRequest, seat: Seat) -> str:
    now = cleaned(forms.SeenClockForm(request.POST))["now"]
    return passing.pass_time(seat, night_from(now), now)


@action(GM)
@large_work()
def pass_reported(request: HttpRequest, seat: Seat, report_id: int) -> str:
    report = _offer(seat, report_id)
    now = cleaned(forms.SeenClockForm(request.POST))["now"]
    minutes = report.minutes_left(clock_of(seat.campaign).passed)
    if not minutes:
        raise Stale("That time has passed already.")
    return passing.pass_time(seat, Span(minutes), now, report)


@action(GM)
def decline_reported(request: HttpRequest, seat: Seat, report_id: int) -> None:
    actions.decline(seat, _offer(seat, report_id))


def _offer(seat: Seat, report_id: int) -> TimeReport:
    report = get_object_or_404(TimeReport.everything, campaign=seat.campaign_id, pk=report_id)
    if report.deleted_at:
        raise Stale("That time is no longer on offer.")
    return report


@action(GM)
def set_date(request: HttpRequest, seat: Seat) -> str:
    form = valid(DateForm(request.POST))
    return actions.set_date(seat, form.date, form.minute)


@action(GM)
def set_calendar(request: HttpRequest, seat: Seat) -> str:
    values = cleaned(forms.CalendarForm(request.POST))
    return actions.set_calendar(seat, read_months(values["months"]), values["this_year"])
