"""Stages that fall due, loads, and downed GMCs."""

from django.http import HttpRequest

from campaigns import access
from campaigns.access import GM, PEOPLE
from campaigns.forms import EnumField, Form, NumberField, SwitchForm
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from characters.access import played_by
from characters.models import Character
from characters.sixten.sheet_forms import ClearForm
from play.sixten.actions import downtime, due_stages
from scenes.models import Appearance

MAX_LOAD = 9999


class SettleForm(ClearForm):
    way = EnumField(due_stages.Way)
    place = NumberField(0, 9, required=False)


class LoadForm(Form):
    load = NumberField(0, MAX_LOAD)


@action(GM)
def settle_stage(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = access.get(seat, Character, character_id)
    values = cleaned(SettleForm(request.POST))
    due_stages.settle(seat, character, values["condition"], values["way"], values["place"] or 0)


@action(PEOPLE)
def set_load(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    due_stages.set_load(seat, character, cleaned(LoadForm(request.POST))["load"])


@action(GM)
def let_get_up(request: HttpRequest, seat: Seat, appearance_id: int) -> None:
    appearance = access.get(seat, Appearance, appearance_id)
    downtime.let_get_up(seat, appearance, cleaned(SwitchForm(request.POST))["on"])
