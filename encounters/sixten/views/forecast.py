"""The forecast page. Its work so far travels in the page, signed, so nothing is stored."""

from dataclasses import dataclass
from subprocess import TimeoutExpired
from typing import Any

import msgspec
from django import forms
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.access import GM, seated
from campaigns.forms import EnumField, Form
from campaigns.models import Seat
from campaigns.web.context import Context, variables
from campaigns.web.responses import action, seated_page
from characters.sixten.rulebook import rulebook_of
from encounters.sixten import forecaster
from encounters.sixten.forecast_results import ForecastResults, forecast_results
from encounters.sixten.forecaster import Job
from encounters.sixten.round_store import fighter_of
from rules.abilities import abilities_of
from rules.errors import RuleError
from rules.sixten import forecast
from rules.sixten.fight.state import Conflict
from rules.sixten.forecast import Setup, Tactic
from rules.wording import listed
from scenes.models import Absence, Appearance, Scene, Status
from scenes.sides import staying_out

SALT = "forecast"


class SetupForm(Form):
    conflict = EnumField(
        Conflict,
        label="Fought as",
        choices=[(each, each.label) for each in Conflict if each is not Conflict.CHASE],
    )
    party = EnumField(Tactic, label="The party’s tactics")
    others = EnumField(Tactic, label="Everyone else’s")
    rested = forms.BooleanField(label="Everyone starts with full thresholds", required=False)


DEFAULTS = {"conflict": Conflict.BATTLE, "party": Tactic.SPREAD, "others": Tactic.SPREAD}


@dataclass(frozen=True)
class ForecastPage(Context):
    scene: Scene
    form: SetupForm
    results: ForecastResults | None = None
    why_not: str = ""
    absent: str = ""  # the PCs who are left out
    unplayed: str = ""  # the GMCs who have abilities


def _absent(scene: Scene) -> list[Appearance]:
    """An absence lasts one game session, so a later one's scene expects everybody, unless it is
    the next to be played."""
    is_next = Scene.objects.filter(campaign=scene.campaign, status=Status.PLANNED).first() == scene
    its_own = Absence.objects.filter(session=scene.session_id)
    absences = (Absence.current(scene.campaign, scene.session) if is_next else its_own).values(
        "character"
    )
    cast = Appearance.of(scene.campaign).filter(scene=scene, entered=None)
    return list(cast.filter(character__in=absences))


def _setup(scene: Scene, absent: list[Appearance], rested: bool, **choices: Any) -> Setup:
    """Everyone is under their own name, since only the GM sees a forecast."""
    rulebook = rulebook_of(scene.campaign)
    options = rulebook.options
    fighters = []
    coming = []
    cast = list(Appearance.of(scene.campaign).filter(scene=scene))
    left_out = [*absent, *staying_out(scene, cast)]
    for appearance in cast:
        character = appearance.character
        plan = appearance.sixten_plan
        has_left = scene.is_open and not appearance.present
        if not (plan.bystander or character.sixten.fate or has_left or appearance in left_out):
            is_yet_to_enter = not appearance.entered
            fighter = fighter_of(appearance).but(name=character.name)
            fighters.append(forecast.as_foreseen(fighter, plan, is_yet_to_enter, rested, options))
            if is_yet_to_enter:
                coming.append(fighter.id)
    undealt = any(each.is_gmc and not each.profile for each in fighters)
    profiles = rulebook.profiles if undealt else ()  # they travel in the page with each batch
    return forecast.setup(fighters, **choices, options=options, profiles=profiles, coming=coming)


@seated(GM)
@require_safe
def page(request: HttpRequest, seat: Seat, scene_id: int) -> HttpResponse:
    scene = access.get(seat, Scene, scene_id)
    form = SetupForm(DEFAULTS | request.GET.dict())
    context = _forecast_page(scene, form)
    if "in_prep" in request.GET and "HX-Request" in request.headers:
        part = variables(context) | {"campaign_id": seat.campaign_id, "in_prep": True}
        return render(request, "encounters/sixten/_forecast_part.html", part)
    return seated_page(request, seat, "encounters/sixten/forecast.html", "scenes", context)


def _forecast_page(scene: Scene, form: SetupForm) -> ForecastPage:
    if not form.is_valid():
        return ForecastPage(scene, form)
    absent = _absent(scene)
    left_out = listed(each.character.name for each in absent)
    try:
        setup = _setup(scene, absent, **form.cleaned_data)
        results = _play_a_batch(Job(setup))
    except RuleError as error:
        return ForecastPage(scene, form, why_not=str(error), absent=left_out)
    unplayed = listed(each.name for each in setup.fight.cast if abilities_of(each.sheet))
    return ForecastPage(scene, form, results, absent=left_out, unplayed=unplayed)


@action(GM)
def more(request: HttpRequest, seat: Seat, scene_id: int) -> HttpResponse:
    scene = access.get(seat, Scene, scene_id)
    try:
        job = msgspec.json.decode(signing.loads(request.POST.get("job", ""), salt=SALT), type=Job)
    except signing.BadSignature:
        raise RuleError("This forecast cannot go on. Reload the page.") from None
    context = variables(_play_a_batch(job)) | {"campaign_id": seat.campaign_id, "scene": scene}
    return render(request, "encounters/sixten/_forecast.html", context)


def _play_a_batch(job: Job) -> ForecastResults:
    try:
        job = forecaster.advance(job)
    except TimeoutExpired:
        raise RuleError("The computer is too busy for a forecast now. Try again later.") from None
    return forecast_results(job, signed_job=_signed(job) if job.progress < 1 else "")


def _signed(job: Job) -> str:
    return signing.dumps(msgspec.json.encode(job).decode(), salt=SALT, compress=True)
