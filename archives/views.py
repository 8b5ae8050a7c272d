import io
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from archives import backups, exporting, importing, markdown, transfers, travellers
from archives.models import Application
from archives.samples import SAMPLES
from campaigns import access, log
from campaigns.access import GM, PEOPLE, seated
from campaigns.forms import NameForm
from campaigns.http import action, cleaned
from campaigns.live.pages import Notice, Page, live
from campaigns.models import Game, Seat
from campaigns.prepared import prepared
from campaigns.views.home import gm_account
from characters import games
from characters.access import held_by, played_by
from characters.models import Character
from notes.models import Note
from rules.errors import RuleError
from rules.wording import counted, listed
from scenes.models import Scene


@require_POST
def add_sample(request: HttpRequest) -> HttpResponse:
    game = Game.STEP if request.POST.get("game") == Game.STEP else Game.SIXTEN
    return redirect(SAMPLES[game](gm_account(request)))


def _scratch() -> IO[bytes]:
    """Beside the data, since the system's own folder may be in memory."""
    return tempfile.TemporaryFile(dir=settings.DATA_DIR)


@seated(GM)
@require_safe
def export(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    exporting.export(seat.campaign_id, file := _scratch())
    return transfers.download(
        request, file, f"{seat.campaign} {timezone.now():%Y-%m-%d}", ".countup.zip"
    )


@seated(PEOPLE)
@require_safe
def export_notes(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    markdown.export(seat, file := _scratch())
    return transfers.download(request, file, f"{seat.campaign} notes", ".zip")


@login_required
def import_campaign(request: HttpRequest) -> HttpResponseBase:
    user, refusal = gm_account(request), ""

    def work(progress: importing.Progress) -> str:
        if "file" not in request.FILES:
            raise RuleError("Choose an archive.")
        campaign = importing.import_campaign(user, request.FILES["file"], progress)  # type: ignore[arg-type]
        return reverse("imported", args=[campaign.pk])

    if request.method == "POST":
        if request.headers.get("Accept") == "application/x-ndjson":
            return transfers.reported(work)
        try:
            return redirect(work(lambda done: None))
        except RuleError as error:
            refusal = str(error)
    return render(
        request, "archives/import.html", {"refusal": refusal, "most": importing.MAX_MEGABYTES}
    )


@seated(GM)
def imported(request: HttpRequest, seat: Seat) -> HttpResponse:
    found = (
        counted(Character.objects.filter(campaign=seat.campaign).count(), "character"),
        counted(Scene.objects.filter(campaign=seat.campaign).count(), "scene"),
        counted(Note.objects.filter(campaign=seat.campaign, subject=None).count(), "note"),
    )
    messages.success(request, f"{seat.campaign} is in, with {listed(found)}.")
    return redirect("table", seat.campaign_id)


@login_required
@require_safe
def download_backup(request: HttpRequest) -> HttpResponseBase:
    if not request.user.is_superuser:
        raise PermissionDenied("Only the host can download a backup.")
    with tempfile.TemporaryDirectory(prefix=".countup-", dir=settings.DATA_DIR) as folder:
        backups.make(path := Path(folder) / "backup")
        with path.open("rb") as made:
            shutil.copyfileobj(made, file := _scratch())
    return transfers.download(request, file, f"countup-{timezone.now():%Y-%m-%d}", ".sqlite3")


@seated(PEOPLE)
@require_safe
def download_character(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponseBase:
    pc = played_by(seat, character_id)
    if pc.is_gmc:
        raise Http404
    return transfers.download(
        request, io.BytesIO(travellers.packed(seat, pc)), pc.name, ".countup.json"
    )


@live(PEOPLE)
def applications(request: HttpRequest, seat: Seat) -> Page:
    ways, waiting = (
        games.of(seat.campaign),
        Application.objects.filter(seat__campaign=seat.campaign),
    )
    waiting = waiting if seat.is_gm else waiting.filter(seat=seat)
    rows = [
        (each, ways.in_full(each.sheet)) for each in waiting.select_related("seat").order_by("pk")
    ]
    answers = log.sift(
        log.Reader(seat.campaign, seat.is_gm), log.Sieve(topic=log.Topic.TRANSFERS), 3
    )[0]
    context = {"rows": rows, "own": held_by(seat), "answers": answers}
    return Page("Bring a character", "characters", "archives/applications.html", context)


@action(PEOPLE)
def apply(request: HttpRequest, seat: Seat) -> str:
    upload = request.FILES.get("file")
    if upload is None:
        raise RuleError("Choose a character’s file.", "file")
    application = travellers.apply(seat, upload.read(travellers.MAX_MEGABYTES * 2**20 + 1))
    return f"{application} is sent to the GM."


@action(GM)
def answer(request: HttpRequest, seat: Seat, application_id: int) -> str:
    application = access.get(seat, Application, application_id)
    name = None if "refuse" in request.POST else cleaned(NameForm(request.POST))["name"]
    travellers.answer(seat, application, name)
    return f"{name} joins the party." if name else f"{application} is turned away."


@prepared
def _first_application(campaign_id: int) -> QuerySet[Application]:
    return Application.objects.filter(seat__campaign=campaign_id).select_related("seat")[:1]


def notices(seat: Seat, section: str) -> Iterator[Notice]:
    for first in _first_application(seat.campaign_id) if seat.is_gm else ():
        url = reverse("applications", args=[seat.campaign_id])
        yield Notice(
            "application", f"{first.seat} asks to bring {first} from another campaign", url
        )
