import shutil

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.sign_ins import posted_from
from archives import backups, exporting, importing, notes_export, recovery, scratch, slow_responses
from archives.loading import Progress
from campaigns import games
from campaigns.access import GM, PEOPLE, seated
from campaigns.models import DEFAULT_GAME, Campaign, Seat
from campaigns.views.home import gm_account
from campaigns.web.errors import refusal
from characters.models import Character
from notes.models import Note
from rules.errors import RuleError
from rules.wording import counted, listed
from scenes.models import Scene


@posted_from("home")
def add_sample(request: HttpRequest) -> HttpResponse:
    game = games.installed.get(request.POST.get("game", ""), games.installed[DEFAULT_GAME])
    if game.sample is None:
        raise Http404
    return redirect(game.sample.add(gm_account(request)))


@seated(GM)
@require_safe
def export(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    return archive_download(request, seat.campaign)


def archive_download(request: HttpRequest, campaign: Campaign) -> HttpResponseBase:
    exporting.export(campaign.pk, file := scratch.file())
    name = f"{campaign} {timezone.now():%Y-%m-%d}"
    return slow_responses.download(request, file, name, ".countup.zip")


@seated(PEOPLE)
@require_safe
def export_notes(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    notes_export.export(seat, file := scratch.file())
    return slow_responses.download(request, file, f"{seat.campaign} notes", ".zip")


@login_required
def import_campaign(request: HttpRequest) -> HttpResponseBase:
    user = gm_account(request)
    fault = ""

    def work(progress: Progress) -> str:
        if "file" not in request.FILES:
            raise RuleError("Choose an archive.")
        chooses = "choose_seat" in request.POST
        campaign = importing.import_campaign(user, request.FILES["file"], progress, chooses)  # type: ignore[arg-type]
        return reverse("choose_seat" if chooses else "imported", args=[campaign.pk])

    if request.method == "POST":
        if request.headers.get("Accept") == "application/x-ndjson":
            return slow_responses.reported(work)
        try:
            return redirect(work(lambda done: None))
        except RuleError as error:
            fault = str(error)
    context = {
        "refusal": fault,
        "most": importing.UPLOAD_MEGABYTES,
        "too_large": importing.TOO_LARGE_TO_UPLOAD,
    }
    return render(request, "archives/import.html", context)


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
    with scratch.folder_in(settings.DATA_DIR) as folder:
        try:
            backups.make(path := folder / "backup")
        except backups.Damaged as error:
            recovery.note(error)
            return refusal(request, 500, f"No backup was made. {error} Your home page has more.")
        with path.open("rb") as made:
            shutil.copyfileobj(made, file := scratch.file())
    return slow_responses.download(request, file, f"countup-{timezone.now():%Y-%m-%d}", ".sqlite3")
