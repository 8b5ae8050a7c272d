"""The forecast page. Each batch of fights asks for the next."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.access import GM, seated
from campaigns.forms import Form
from campaigns.models import Seat
from campaigns.web.context import Context, variables
from campaigns.web.responses import action, seated_page
from encounters.forecast import batches, tokens
from encounters.forecast.batches import ForecastJob
from encounters.forecast.cast import expected_in, names_of
from encounters.forecast.game import Account, GameForecast, forecast_of
from encounters.forecast.results import ForecastResults, forecast_results
from rules.errors import RuleError
from scenes.models import Scene


@dataclass(frozen=True)
class ForecastPage(Context):
    scene: Scene
    form: Form
    results: ForecastResults | None = None
    account: Account | None = None
    why_not: str = ""
    absent: str = ""  # the PCs who are left out


@seated(GM)
@require_safe
def page(request: HttpRequest, seat: Seat, scene_id: int) -> HttpResponse:
    scene = access.get(seat, Scene, scene_id)
    game = forecast_of(seat.campaign)
    context = _forecast_page(game, scene, game.form({**game.defaults, **request.GET.dict()}))
    if "in_prep" in request.GET and "HX-Request" in request.headers:
        frame = {"seat": seat, "campaign_id": seat.campaign_id, "in_prep": True}
        part = variables(context) | frame
        return render(request, "encounters/forecast/_forecast_part.html", part)
    return seated_page(request, seat, "encounters/forecast/forecast.html", "scenes", context)


def _forecast_page(game: GameForecast, scene: Scene, form: Form) -> ForecastPage:
    if not form.is_valid():
        return ForecastPage(scene, form)
    cast = expected_in(scene)
    absent = names_of(cast.absent)
    try:
        job, account = game.prepare(cast, form.cleaned_data)
        return ForecastPage(scene, form, _play_a_batch(job, scene), account, absent=absent)
    except RuleError as error:
        return ForecastPage(scene, form, why_not=str(error), absent=absent)


@action(GM)
def more(request: HttpRequest, seat: Seat, scene_id: int) -> HttpResponse:
    scene = access.get(seat, Scene, scene_id)
    job = tokens.unsigned(
        request.POST.get("job", ""),
        forecast_of(seat.campaign).job,
        scene,
        refusal="This forecast cannot go on. Reload the page.",
    )
    frame = {"campaign_id": seat.campaign_id, "scene": scene}
    context = variables(_play_a_batch(job, scene)) | frame
    return render(request, "encounters/forecast/_forecast.html", context)


def _play_a_batch(job: ForecastJob, scene: Scene) -> ForecastResults:
    job = batches.advance(job)
    return forecast_results(job, signed_job=tokens.signed(job, scene) if job.progress < 1 else "")
