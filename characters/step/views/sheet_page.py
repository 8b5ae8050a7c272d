"""The Step sheet, and what can be done on it."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import access
from campaigns.access import GM, PEOPLE, seated
from campaigns.forms import Form, NameField, NumberField, OnceForm
from campaigns.history.viewpoint import Viewpoint
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import variables
from campaigns.web.responses import action, cleaned
from characters import pages
from characters.access import played_by
from characters.models import Character, LedgerLine, SheetNote
from characters.step import actions, sheets
from characters.step.cards import Card
from characters.step.house_tables import tables_of
from rules.step import advancement
from rules.step.sheet import DEAD, StepCondition
from rules.step.tables import Attribute


class WoundsForm(Form):
    level = NumberField(0, DEAD)


class ThingForm(OnceForm):
    name = NameField()
    item = forms.BooleanField(required=False)


class ConditionForm(ThingForm):
    steps = NumberField(-9, 9, required=False)
    for_the_scene = forms.BooleanField(required=False)


def _laid_out(seat: Seat, character: Character) -> dict[str, object]:
    card = Card.of(character, Viewpoint(seat.campaign, seat.is_gm))
    return sheets.layout(character.step, tables_of(seat.campaign)) | {"card": card}


@live(PEOPLE)
def sheet(request: HttpRequest, seat: Seat, character_id: int) -> Page:
    character = played_by(seat, character_id)
    context = _laid_out(seat, character) | variables(pages.around_sheet(seat, character))
    return Page(
        character.name,
        "characters",
        "characters/step/sheet.html",
        context,
        scripts=pages.SHEET_SCRIPTS,
    )


@seated(PEOPLE)
def printed(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = played_by(seat, character_id)
    context = _laid_out(seat, character) | {"back": character.get_absolute_url()}
    context["notes"] = SheetNote.text_of(character, seat)
    context["ladder"] = sheets.ladder(tables_of(seat.campaign))
    return render(request, "characters/step/printed.html", context)


@action(PEOPLE)
def set_wounds(request: HttpRequest, seat: Seat, character_id: int) -> None:
    actions.set_wounds(seat, played_by(seat, character_id), **cleaned(WoundsForm(request.POST)))


@action(PEOPLE)
def add(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character, values = played_by(seat, character_id), cleaned(ConditionForm(request.POST))
    condition = StepCondition(values["name"], values["steps"] or 0, values["for_the_scene"])
    actions.add(seat, character, values["name"] if values["item"] else condition, values["key"])


@action(PEOPLE)
def remove(request: HttpRequest, seat: Seat, character_id: int) -> None:
    actions.remove(seat, played_by(seat, character_id), **cleaned(ThingForm(request.POST)))


def _pc(seat: Seat, character_id: int) -> Character:
    character = played_by(seat, character_id)
    if character.is_gmc:
        raise Http404
    return character


@live(PEOPLE)
def experience(request: HttpRequest, seat: Seat, character_id: int) -> Page:
    pc, tables = _pc(seat, character_id), tables_of(seat.campaign)
    offers = advancement.offers(pc.step, tables)
    context = {
        "id": pc.pk,
        "name": pc.name,
        "xp": pc.step.xp,
        "shelves": [
            ("Attributes", tables.options.attribute_cost, offers[: len(Attribute)]),
            ("Skills", tables.options.skill_cost, offers[len(Attribute) :]),
        ],
        "ledger": LedgerLine.objects.filter(character=pc),
    }
    return Page(f"The XP of {pc}", "characters", "characters/step/xp.html", context)


@action(PEOPLE)
def buy(request: HttpRequest, seat: Seat, character_id: int) -> None:
    actions.buy(seat, _pc(seat, character_id), request.POST.get("what", ""))


@action(GM)
def take_back(request: HttpRequest, seat: Seat, line_id: int) -> None:
    actions.take_back(seat, access.get(seat, LedgerLine, line_id))
