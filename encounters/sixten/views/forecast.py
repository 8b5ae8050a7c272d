"""The forecast page. Its work so far travels in the page, signed, so nothing is stored."""

from dataclasses import dataclass
from fractions import Fraction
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
from campaigns.web.responses import action, seated_page
from encounters.sixten import forecaster
from encounters.sixten.forecaster import Job
from encounters.sixten.round_store import fighter_of
from rules.errors import RuleError
from rules.sixten import forecast
from rules.sixten.fight.state import Conflict, Fighter
from rules.sixten.forecast import Tactic, Tally
from rules.wording import listed
from scenes.models import Appearance, Scene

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
class Chance:
    label: str
    share: Fraction
    low: float
    high: float

    @classmethod
    def of(cls, label: str, hits: int, tally: Tally) -> "Chance":
        return cls(label, Fraction(hits, tally.runs), *forecast.interval(hits, tally.runs))

    @property
    def margin(self) -> str:
        """In points, on its wider side."""
        return f"{100 * max(self.high - self.share, self.share - self.low):.1f}"

    @property
    def marks(self) -> dict[str, str]:
        values = {"share": float(self.share), "low": self.low, "high": self.high}
        return {name: f"{value:.1%}" for name, value in values.items()}


def _fighters(scene: Scene, rested: bool) -> list[Fighter]:
    cast = Appearance.of(scene.campaign).filter(scene=scene)
    return [
        forecast.as_foreseen(fighter_of(each), each.sixten_plan, not each.entered, rested).but(
            name=each.character.name
        )
        for each in cast
        if not (each.sixten_plan.bystander or each.character.sixten.fate)
        and (each.present or not scene.is_open)
    ]


@seated(GM)
@require_safe
def page(request: HttpRequest, seat: Seat, scene_id: int) -> HttpResponse:
    scene = access.get(seat, Scene, scene_id)
    form = SetupForm(DEFAULTS | request.GET.dict())
    context: dict[str, Any] = {"scene": scene, "form": form}
    if form.is_valid():
        values = form.cleaned_data
        fighters = _fighters(scene, values.pop("rested"))
        try:
            context |= _results(Job(forecast.setup(fighters, **values)))
        except RuleError as error:
            context["why_not"] = str(error)
    return seated_page(request, seat, "encounters/sixten/forecast.html", "scenes", context)


@action(GM)
def more(request: HttpRequest, seat: Seat, scene_id: int) -> HttpResponse:
    scene = access.get(seat, Scene, scene_id)
    try:
        job = msgspec.json.decode(signing.loads(request.POST.get("job", ""), salt=SALT), type=Job)
    except signing.BadSignature:
        raise RuleError("This forecast cannot go on. Reload the page.") from None
    context = _results(job) | {"campaign_id": seat.campaign_id, "scene": scene}
    return render(request, "encounters/sixten/_forecast.html", context)


def _results(job: Job) -> dict[str, Any]:
    try:
        job = forecaster.advance(job)
    except TimeoutExpired:
        raise RuleError("The computer is too busy for a forecast now. Try again later.") from None
    setup, tally = job.setup, job.tally
    mean, margin = tally.mean_rounds()
    lengths = range(min(tally.rounds), max(tally.rounds) + 1)
    tallest = max(tally.rounds.values())
    unfinished = job.progress < 1
    text = msgspec.json.encode(job).decode()
    return {
        "conflict": setup.fight.conflict,
        "party": setup.party,
        "others": setup.others,
        "job": signing.dumps(text, salt=SALT, compress=True) if unfinished else "",
        "progress": round(100 * job.progress),
        "runs": f"{tally.runs:,}",
        "most_runs": f"{forecast.RUNS:,}",
        "most_rounds": forecast.MAX_ROUNDS,
        "win": Chance.of("The party wins", tally.wins, tally),
        "stalls": Fraction(tally.stalls, tally.runs),
        "falls": [
            Chance.of(each.name, tally.falls[each.id], tally)
            for each in setup.fight.cast
            if not each.is_gmc
        ],
        "mean": f"{mean:.1f}",
        "mean_margin": f"{margin:.2f}",
        "lengths": [
            (
                n,
                Fraction(tally.rounds.get(n, 0), tally.runs),
                100 * tally.rounds.get(n, 0) // tallest,
            )
            for n in lengths
        ],
        "hurt": listed(
            f"{each.name} at {track.now} of {track.most}"
            for each in setup.fight.cast
            if (track := each.sheet.thresholds[setup.fight.conflict.threshold]).now < track.most
        ),
        "undealt": any(each.is_gmc and not each.profile for each in setup.fight.cast),
    }
