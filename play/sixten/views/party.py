"""What the GM does to the whole party: call for a roll, and let time pass."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect

from campaigns import access
from campaigns.access import GM
from campaigns.clock import clock_of
from campaigns.large_work import large_work
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Region
from campaigns.web.responses import action, cleaned, number_in
from characters.access import living_pcs
from characters.game import sheets_of
from characters.models import Character
from characters.sixten.sheet_forms import named
from play.clock.forms import MAX_DAYS, DowntimeClockForm
from play.sixten import forms, task_menus
from play.sixten.actions import calls
from play.sixten.actions import downtime as resting
from play.sixten.call_page import call_page_for
from rules.sixten import condition_stages, rest
from rules.sixten.condition_stages import ConditionStage
from rules.sixten.conditions import Condition


class TimedCondition(NamedTuple):
    pc: Character
    condition: Condition
    named: str  # the value that names it in the form
    runs_out: bool
    next_stages: tuple[ConditionStage, ...]


@dataclass(frozen=True)
class DowntimePage(Region):
    template = "play/sixten/downtime.html"

    days: int
    party: list[tuple[Character, bool]]
    timed: list[TimedCondition]
    clock_now: int = 0
    xp: int = 1


@live(GM)
def call_page(request: HttpRequest, seat: Seat) -> Page:
    region = call_page_for(seat, request.GET)
    return Page(
        "Call for a roll",
        "call",
        region.template,
        region,
        scripts=["js/steppers.js"],
        styles=["css/calling.css"],
    )


@action(GM)
def call(request: HttpRequest, seat: Seat) -> HttpResponse:
    house = task_menus.house_categories(seat.campaign, Character.party(seat.campaign))
    form = forms.CallForm(request.POST).offering(house)
    values = cleaned(form)
    calls.call(
        seat,
        party=living_pcs(seat, values["who"]),
        task=values["task"],
        secret=values["secret"],
        rival=access.get(seat, Character, values["rival"]) if values["rival"] else None,
        rival_task=values["rival_task"],
        key=values["key"],
        reason=values["reason"],
        extra_dice=form.extra_dice,
    )
    return HttpResponseClientRedirect(seat.campaign.get_absolute_url())


@live(GM)
def downtime(request: HttpRequest, seat: Seat) -> Page:
    days = min(number_in(request, "days") or 0, MAX_DAYS)
    party = Character.party(seat.campaign)
    timed = [
        TimedCondition(
            pc=pc,
            condition=condition,
            named=named(condition),
            runs_out=rest.runs_out(condition, days),
            next_stages=condition_stages.STAGES.get(condition.kind, ()),
        )
        for pc in party
        for condition in pc.sixten.conditions
        if condition.minutes
    ]
    region = DowntimePage(
        days=days,
        party=[(pc, True) for pc in party],
        timed=timed,
        clock_now=clock_of(seat.campaign).now,
        xp=max(1, sheets_of(seat.campaign).session_xp),
    )
    return Page("Rest and XP", "downtime", region.template, region)


@action(GM)
@large_work()
def pass_time(request: HttpRequest, seat: Seat) -> str:
    form = forms.TimeForm(request.POST)
    values = cleaned(form)
    party = {pc: form.cleared(pc.pk) for pc in living_pcs(seat, values["who"])}
    seen = cleaned(DowntimeClockForm(request.POST))["now"]
    return resting.pass_time(seat, values["days"], party, values["key"], seen)
