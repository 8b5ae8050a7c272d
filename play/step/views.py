"""Rolling a task, the GM's calls, and rest."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect

from campaigns import access
from campaigns.access import GM, PEOPLE
from campaigns.forms import SwitchForm
from campaigns.large_work import large_work
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned, number_in, valid
from characters.access import played_by
from characters.models import Character
from characters.step.house_tables import tables_of
from characters.step.views.sheet_page import WoundsForm
from encounters.step.forms import FacesForm
from play.step import actions, forms, roll_pages
from play.step.call_preview import call_preview
from play.step.downtime import let_rest
from play.step.downtime_page import downtime_page
from play.step.models import StepRoll
from rules.step.tables import DamageType


def _to_play(seat: Seat, character: Character | None = None) -> HttpResponse:
    follow = f"?as={character.pk}" if character and not seat.is_gm else ""
    return HttpResponseClientRedirect(seat.campaign.get_absolute_url() + follow)


@live(PEOPLE)
def task_page(request: HttpRequest, seat: Seat, character_id: int) -> Page:
    """What is chosen is in the query string, so that the odds follow it."""
    context = roll_pages.task_page(seat, played_by(seat, character_id), request.GET)
    return Page(
        context.task.name, "roll", "play/step/task.html", context, scripts=["js/step/faces.js"]
    )


@action(PEOPLE)
def roll(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = played_by(seat, character_id)
    form = valid(forms.RollForm(tables_of(seat.campaign), request.POST))
    values = form.cleaned_data
    actions.roll_own(seat, character, form.task, values["secret"], form.real_faces, values["key"])
    return _to_play(seat, character)


@action(PEOPLE)
def answer(request: HttpRequest, seat: Seat, attempt_id: int) -> HttpResponse | None:
    """One that is made away from Play leads `onward`, to its result."""
    called = access.get(seat, StepRoll, attempt_id)
    character = played_by(seat, called.character_id)
    actions.answer(seat, called, valid(FacesForm(request.POST)).real_faces)
    return _to_play(seat, character) if "onward" in request.POST else None


@action(GM)
def drop(request: HttpRequest, seat: Seat, attempt_id: int) -> None:
    actions.drop(seat, access.get(seat, StepRoll, attempt_id))


@action(PEOPLE)
def set_wounds(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    actions.set_wounds(seat, character, cleaned(WoundsForm(request.POST))["level"])


@action(PEOPLE)
def choose_dice(request: HttpRequest, seat: Seat) -> None:
    actions.choose_dice(seat, real=cleaned(SwitchForm(request.POST))["on"])


@live(GM)
def call_page(request: HttpRequest, seat: Seat) -> Page:
    asked_for = None if "picked" in request.GET else number_in(request, "who")
    page = roll_pages.call_page(seat.campaign, asked_for, request.GET.get("q", ""))
    return Page(
        "Call for a roll",
        "call",
        "play/step/call.html",
        call_preview(seat.campaign, page, request.GET),
        scripts=["js/step/call.js", "js/steppers.js"],
        styles=["css/calling.css"],
    )


def _who(seat: Seat, values: dict[str, Any]) -> list[Character]:
    return [access.get(seat, Character, pk) for pk in dict.fromkeys(values["who"])]


@action(GM)
def call(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = valid(forms.CallForm(tables_of(seat.campaign), request.POST))
    values = form.cleaned_data
    actions.call(
        seat, _who(seat, values), form.called, values["secret"], values["key"], values["real"]
    )
    return _to_play(seat)


@action(GM)
def call_contest(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = valid(forms.ContestForm(tables_of(seat.campaign), request.POST))
    values = form.cleaned_data
    sides = _who(seat, values)[0], access.get(seat, Character, values["rival"])
    attack = form.task.but(kind=values["kind"])
    actions.call_contest(
        seat, sides, attack, values["rival_trait"], values["secret"], values["key"], values["real"]
    )
    return _to_play(seat)


@action(GM)
def endanger(request: HttpRequest, seat: Seat) -> HttpResponse:
    values = cleaned(forms.HazardForm(request.POST))
    actions.endanger(
        seat,
        _who(seat, values),
        source=values["source"],
        number=values["number"],
        harm=values["harm"] or DamageType.BLOWS,
        burns=values["burns"],
        key=values["key"],
        real=values["real"],
    )
    return _to_play(seat)


@live(GM)
def downtime(request: HttpRequest, seat: Seat) -> Page:
    days = min(number_in(request, "days") or 1, forms.MAX_DAYS)
    context = downtime_page(seat.campaign, days)
    return Page("Rest and XP", "downtime", "play/step/downtime.html", context)


@action(GM)
@large_work()
def rest(request: HttpRequest, seat: Seat) -> str:
    values = cleaned(forms.RestForm(request.POST))
    return let_rest(seat, _who(seat, values), values["days"], values["key"], values["now"])
