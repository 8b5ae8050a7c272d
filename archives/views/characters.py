"""Taking a PC out of a campaign, and bringing one in."""

import io
from collections.abc import Iterator

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.urls import reverse
from django.views.decorators.http import require_safe

from archives import character_transfer, slow_responses
from archives.models import Application
from campaigns import access
from campaigns.access import GM, PEOPLE, seated
from campaigns.database.prepared import prepared
from campaigns.forms import NameForm
from campaigns.history import events, log
from campaigns.history.viewpoint import Viewpoint
from campaigns.live.pages import Notice, Page, live
from campaigns.models import Seat
from campaigns.web.errors import refusal
from campaigns.web.responses import action, cleaned
from characters.access import held_by, played_by
from characters.game import sheets_of
from rules.errors import RuleError


@seated(PEOPLE)
@require_safe
def download_character(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponseBase:
    pc = played_by(seat, character_id)
    if pc.is_gmc:
        raise Http404
    try:
        data = character_transfer.export_character(seat, pc)
    except RuleError as error:
        return refusal(request, 422, str(error))
    return slow_responses.download(request, io.BytesIO(data), pc.name, ".countup.json")


@live(PEOPLE)
def applications(request: HttpRequest, seat: Seat) -> Page:
    sheets = sheets_of(seat.campaign)
    waiting = Application.objects.filter(seat__campaign=seat.campaign)
    waiting = waiting if seat.is_gm else waiting.filter(seat=seat)
    rows = [
        (each, sheets.in_full(each.sheet)) for each in waiting.select_related("seat").order_by("pk")
    ]
    answers = log.filtered_lines(
        Viewpoint(seat.campaign, seat.is_gm),
        log.LogFilter(topic=events.Topic.TRANSFERS),
        3,
    )[0]
    context = {"rows": rows, "own": held_by(seat), "answers": answers}
    return Page("Bring a character", "characters", "archives/applications.html", context)


@action(PEOPLE)
def apply(request: HttpRequest, seat: Seat) -> str:
    upload = request.FILES.get("file")
    if upload is None:
        raise RuleError("Choose a character’s file.", "file")
    application = character_transfer.apply(
        seat, upload.read(character_transfer.MAX_MEGABYTES * 2**20 + 1)
    )
    return f"{application} is sent to the GM."


@action(GM)
def answer(request: HttpRequest, seat: Seat, application_id: int) -> str:
    application = access.get(seat, Application, application_id)
    name = None if "refuse" in request.POST else cleaned(NameForm(request.POST))["name"]
    character_transfer.answer(seat, application, name)
    return f"{name} joins the party." if name else f"{application} is turned away."


@prepared
def _first_application(campaign_id: int) -> QuerySet[Application]:
    return Application.objects.filter(seat__campaign=campaign_id).select_related("seat")[:1]


def notices(seat: Seat, section: str) -> Iterator[Notice]:
    if not seat.is_gm:
        return
    for first in _first_application(seat.campaign_id):
        url = reverse("applications", args=[seat.campaign_id])
        yield Notice(
            "application", f"{first.seat} asks to bring {first} from another campaign", url
        )
