"""The Step sheet, and what can be done on it."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import access
from campaigns.access import GM, PEOPLE, seated
from campaigns.forms import Form, NameField, NumberField, OnceForm
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import variables
from campaigns.web.responses import action, cleaned
from characters.access import played_by
from characters.models import Character, LedgerLine
from characters.pages import SHEET_SCRIPTS, SHEET_STYLES
from characters.step import actions, pages
from characters.step.house_tables import tables_of
from rules.clock import HOUR
from rules.step.sheet import DEAD, StepCondition

MAX_HOURS = 9999  # of a condition's term


class WoundsForm(Form):
    level = NumberField(0, DEAD)


class ThingForm(OnceForm):
    name = NameField()
    item = forms.BooleanField(required=False)


class ConditionForm(ThingForm):
    steps = NumberField(-9, 9, required=False)
    for_the_scene = forms.BooleanField(required=False)
    hours = NumberField(1, MAX_HOURS, required=False)


@live(PEOPLE)
def sheet(request: HttpRequest, seat: Seat, character_id: int) -> Page:
    character = played_by(seat, character_id)
    return Page(
        title=character.name,
        section="characters",
        region="characters/step/sheet.html",
        context=pages.sheet_page(seat, character),
        scripts=SHEET_SCRIPTS,
        styles=SHEET_STYLES,
    )


@seated(PEOPLE)
def printed(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    context = pages.printed_sheet(seat, played_by(seat, character_id))
    return render(request, "characters/step/printed.html", variables(context))


@action(PEOPLE)
def add(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    values = cleaned(ConditionForm(request.POST))
    thing = values["name"]
    if not values["item"]:
        thing = StepCondition(values["name"], values["steps"] or 0, values["for_the_scene"])
        if values["hours"]:
            thing = thing.but(minutes=values["hours"] * HOUR)
    actions.add(seat, character, thing, values["key"])


@action(PEOPLE)
def remove(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    values = cleaned(ThingForm(request.POST))
    actions.remove(seat, character, values["name"], item=values["item"], key=values["key"])


def _pc(seat: Seat, character_id: int) -> Character:
    character = played_by(seat, character_id)
    if character.is_gmc:
        raise Http404
    return character


@live(PEOPLE)
def experience(request: HttpRequest, seat: Seat, character_id: int) -> Page:
    pc = _pc(seat, character_id)
    context = pages.experience_page(pc, tables_of(seat.campaign))
    return Page(f"The XP of {pc}", "characters", "characters/step/xp.html", context)


@action(PEOPLE)
def buy(request: HttpRequest, seat: Seat, character_id: int) -> None:
    actions.buy(seat, _pc(seat, character_id), request.POST.get("what", ""))


@action(GM)
def take_back(request: HttpRequest, seat: Seat, line_id: int) -> None:
    actions.take_back(seat, access.get(seat, LedgerLine, line_id))
