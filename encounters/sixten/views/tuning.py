"""The page that tunes a fight. A search travels in the page, signed, so nothing is stored."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.models import new_token
from campaigns import access
from campaigns.access import GM
from campaigns.errors import Stale
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Context, variables
from campaigns.web.responses import action, valid
from encounters.forecast import tokens
from encounters.forecast.cast import expected_in, names_of
from encounters.forecast.game import Account
from encounters.sixten import forecast
from encounters.sixten.tuning import actions, offers, tuner, wording
from encounters.sixten.tuning.actions import Offer
from encounters.sixten.tuning.events import last_tuning
from encounters.sixten.tuning.extras import kinds_in
from encounters.sixten.tuning.forms import WishForm
from encounters.sixten.tuning.scope import acting_gmcs, scope_of, stamp_of, why_too_late
from encounters.sixten.tuning.tuner import Job
from rules.errors import RuleError
from rules.sixten.tuning import search
from rules.sixten.tuning.aims import Difficulty
from rules.sixten.tuning.search import Phase, Search
from rules.wording import counted
from scenes.models import Appearance, Scene


@dataclass(frozen=True)
class Choices(Context):
    form: WishForm
    difficulties: list[tuple[Difficulty, str]]  # each with its definition
    frightening: str
    pins: list[tuple[Appearance, bool]]  # each with whether the GM pinned it by hand
    absent: str
    account: Account
    pinned_offer: str  # the key of the one whose pins all stand


@dataclass(frozen=True)
class TuningPage(Context):
    scene: Scene
    choices: Choices | None = None
    why_not: str = ""


@dataclass(frozen=True)
class Progress(Context):
    scene: Scene
    campaign_id: int
    job: str  # signed, for the page to send back; empty once the search is over
    progress: int  # per cent
    doing: str
    lineups: str
    fights: str
    findings: offers.Findings | None


@live(GM)
def page(request: HttpRequest, seat: Seat, scene_id: int) -> Page:
    scene = access.get(seat, Scene, scene_id)
    try:
        context = TuningPage(scene, _choices(request, _in_time(scene)))
    except RuleError as error:
        context = TuningPage(scene, why_not=str(error))
    return Page(
        f"Tune {scene}",
        "scenes",
        "encounters/sixten/tuning/page.html",
        context,
        scripts=["js/forecast.js", "js/sixten/tuning.js"],
        styles=["css/forecast.css", "css/sixten/tuning.css"],
    )


def _in_time(scene: Scene) -> Scene:
    if reason := why_too_late(scene):
        raise Stale(reason)
    return scene


def _choices(request: HttpRequest, scene: Scene) -> Choices:
    """The address holds the way of playing that the forecast had."""
    asked = forecast.SetupForm(forecast.DEFAULTS | request.GET.dict())
    way = asked.cleaned_data if asked.is_valid() else forecast.DEFAULTS | {"rested": False}
    cast = expected_in(scene)
    gmcs = acting_gmcs(cast)
    tuning = last_tuning(scene)
    tuned = {(pk, str(profile)) for pk, profile in tuning.pins} if tuning else set()
    pins = {
        (each.character_id, str(each.sixten_plan.profile)): each
        for each in gmcs
        if each.sixten_plan.pinned and not each.sixten_visit.rolled
    }
    stands = tuning and tuned <= pins.keys()
    return Choices(
        form=WishForm(kinds_in(gmcs), initial={**way, "rounds": 4}),
        difficulties=[(each, wording.definition(each)) for each in Difficulty],
        frightening=wording.FRIGHTENING,
        pins=[(each, pin not in tuned) for pin, each in pins.items()],
        absent=names_of(cast.absent),
        account=forecast.account_of(cast, forecast.setup_of(cast, **way)),
        pinned_offer=offers.offer_key(tuning.search, tuning.offer) if tuning and stands else "",
    )


@action(GM)
def start(request: HttpRequest, seat: Seat, scene_id: int) -> HttpResponse:
    scene = _in_time(access.get(seat, Scene, scene_id))
    cast = expected_in(scene)
    gmcs = acting_gmcs(cast)
    form = valid(WishForm(kinds_in(gmcs), request.POST))
    wish = form.wish([each.character_id for each in gmcs])
    scope = scope_of(cast, wish)
    job = Job(wish, stamp_of(scene, scope), Search(scope, wish.aim, seed=new_token()))
    return _progress(request, scene, job)


@action(GM)
def more(request: HttpRequest, seat: Seat, scene_id: int) -> HttpResponse:
    scene = access.get(seat, Scene, scene_id)
    refusal = "This search cannot go on. Search again."
    job = tokens.unsigned(request.POST.get("job", ""), Job, scene, refusal)
    return _progress(request, scene, tuner.advance(job))


def _progress(request: HttpRequest, scene: Scene, job: Job) -> HttpResponse:
    is_done = job.search.phase is Phase.DONE
    context = Progress(
        scene=scene,
        campaign_id=scene.campaign_id,
        job="" if is_done else tokens.signed(job, scene),
        progress=min(97, round(100 * job.seconds / search.WHOLE)),
        doing=wording.PHASES.get(job.search.phase, ""),
        lineups=counted(job.search.lineups_tried, "deal"),
        fights=f"{job.search.fights_played:,}",
        findings=offers.findings(job, scene) if is_done else None,
    )
    return render(request, "encounters/sixten/tuning/_search.html", variables(context))


@action(GM)
def pin(request: HttpRequest, seat: Seat, scene_id: int) -> str:
    scene = access.get(seat, Scene, scene_id)
    refusal = "That is no offer that Countup made for this scene. Search again."
    event = actions.pin(
        seat, scene, tokens.unsigned(request.POST.get("offer", ""), Offer, scene, refusal)
    )
    if moved := sum(1 for _, _, before, _ in event.moves if before):
        return f"Pinned. To make way, Countup dealt {counted(moved, 'other profile')} again."
    return "Pinned."
