"""Rolling a task, the GM's calls, and rest."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect

from campaigns import access
from campaigns.access import GM, PEOPLE
from campaigns.forms import SwitchForm
from campaigns.history.transaction import write
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned, number_in, valid
from characters.access import played_by
from characters.models import Character
from characters.step import sheets
from characters.step.house_tables import tables_of
from encounters.step.forms import FacesForm, TaskForm
from encounters.step.models import StepCombat
from play.step import actions, forms
from play.step.models import StepRoll
from play.step.open_scenes import StepOpenScenes
from rules.errors import RuleError
from rules.step import odds, wounds
from rules.step.hazards import Source
from rules.step.tables import AVERAGE, Attribute, DamageType
from rules.step.tasks import CONTESTS, WILL_TESTS, StepTask, StepTaskKind


def _to_play(seat: Seat, character: Character | None = None) -> HttpResponse:
    follow = f"?as={character.pk}" if character and not seat.is_gm else ""
    return HttpResponseClientRedirect(seat.campaign.get_absolute_url() + follow)


@live(PEOPLE)
def task_page(request: HttpRequest, seat: Seat, character_id: int) -> Page:
    """What is chosen is in the query string, so that the odds follow it."""
    character, tables = played_by(seat, character_id), tables_of(seat.campaign)
    form, sheet = TaskForm(tables, request.GET), character.step
    try:
        task, fault = valid(form).task, ""
        step = task.step(sheet, tables)
    except RuleError as error:
        task, fault = StepTask(), str(error)
        step = task.step(sheet, tables)
    if StepCombat.around(character) and not seat.is_gm:
        fault = "In combat a roll is an action. Take it on your turn, under Something else."
    context = {
        "id": character.pk,
        "name": character.name,
        "task": task,
        "step": step,
        "fault": fault or task.why_not(sheet, step),
        "chance": task.chance(step),
        "ladder": [
            (each, task.but(difficulty=each.number).chance(step)) for each in tables.difficulties
        ],
        "extreme": odds.extreme(step.dice),
        "tables": tables,
        "attributes": list(Attribute),
        "chosen": request.GET,
        "ticked": request.GET.getlist("modifiers"),
        "real_dice": seat.real_dice and not seat.is_gm,
    }
    sent = [
        (key, value)
        for key, values in request.GET.lists()
        for value in values
        if key in (*form.fields, "secret")
    ]
    context["sent"] = [*sent, ("key", f"t{seat.campaign.revision}-{character.pk}")]
    return Page(task.name, "roll", "play/step/task.html", context, scripts=["js/step/faces.js"])


@action(PEOPLE)
def roll(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = played_by(seat, character_id)
    form = valid(forms.RollForm(tables_of(seat.campaign), request.POST))
    values = form.cleaned_data
    actions.roll_own(seat, character, form.task, values["secret"], form.real_faces, values["key"])
    return _to_play(seat, character)


@action(PEOPLE)
def answer(request: HttpRequest, seat: Seat, attempt_id: int) -> None:
    attempt = access.get(seat, StepRoll, attempt_id)
    played_by(seat, attempt.character_id)
    actions.answer(seat, attempt, valid(FacesForm(request.POST)).real_faces)


@action(GM)
def drop(request: HttpRequest, seat: Seat, attempt_id: int) -> None:
    actions.drop(seat, access.get(seat, StepRoll, attempt_id))


@action(PEOPLE)
def choose_dice(request: HttpRequest, seat: Seat) -> None:
    real = cleaned(SwitchForm(request.POST))["on"]
    with write(seat) as transaction:
        transaction.remember_dice(real)


@live(GM)
def call_page(request: HttpRequest, seat: Seat) -> Page:
    stage, party, tables = (
        StepOpenScenes.of(seat.campaign),
        Character.party(seat.campaign),
        tables_of(seat.campaign),
    )
    here = [each.character for each in stage.casts[stage.watched.pk]] if stage.watched else party
    gmcs = [each for each in here if each.is_gmc and not each.sheet.fate]
    chosen = number_in(request, "who")
    context = {
        "everyone": [
            (c, c.pk == chosen if chosen else c in here and not c.is_gmc) for c in party + gmcs
        ],
        "nobody": [(each, each.pk == chosen) for each in party + gmcs],
        "average": str(tables.difficulty(AVERAGE)),
        "tables": tables,
        "traits": [*(each.name for each in tables.skills), *(each.label for each in Attribute)],
        "attributes": list(Attribute),
        "tests": (StepTaskKind.TASK, *WILL_TESTS),
        "contests": CONTESTS,
        "sources": list(Source),
        "harms": list(DamageType),
    }
    return Page("Call for a roll", "call", "play/step/call.html", context)


def _who(seat: Seat, values: dict[str, Any]) -> list[Character]:
    return [access.get(seat, Character, pk) for pk in dict.fromkeys(values["who"])]


@action(GM)
def call(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = valid(forms.CallForm(tables_of(seat.campaign), request.POST))
    values = form.cleaned_data
    actions.call(seat, _who(seat, values), form.called, values["secret"], values["key"])
    return _to_play(seat)


@action(GM)
def call_contest(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = valid(forms.ContestForm(tables_of(seat.campaign), request.POST))
    values = form.cleaned_data
    sides = _who(seat, values)[0], access.get(seat, Character, values["rival"])
    attack = form.task.but(kind=values["kind"])
    actions.call_contest(
        seat, sides, attack, values["rival_trait"], values["secret"], values["key"]
    )
    return _to_play(seat)


@action(GM)
def endanger(request: HttpRequest, seat: Seat) -> HttpResponse:
    values = cleaned(forms.HazardForm(request.POST))
    values |= {"who": _who(seat, values), "harm": values["harm"] or DamageType.BLOWS}
    actions.endanger(seat, **values)
    return _to_play(seat)


@live(GM)
def downtime(request: HttpRequest, seat: Seat) -> Page:
    tables, days = tables_of(seat.campaign), min(number_in(request, "days") or 1, forms.MAX_DAYS)
    everyone = Character.objects.filter(campaign=seat.campaign, is_extra=False)
    hurt = [each for each in everyone if each.step.wounds and not each.step.fate]
    context = {
        "days": days,
        "party": [(pc, True) for pc in Character.party(seat.campaign)],
        "xp": tables.options.session_xp,
        "hurt": [
            (
                each,
                *(
                    wounds.level_name(s.wounds, tables)
                    for s in (each.step, wounds.after_rest(each.step, tables, days))
                ),
                sheets.wound_summary(each.step, tables),
            )
            for each in hurt
        ],
    }
    return Page("Rest and XP", "downtime", "play/step/downtime.html", context)


@action(GM)
def rest(request: HttpRequest, seat: Seat) -> str:
    values = cleaned(forms.RestForm(request.POST))
    actions.let_rest(seat, _who(seat, values), values["days"], values["key"])
    return "Time has passed."
