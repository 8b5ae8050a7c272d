"""The pages on which a vault is sent, previewed, imported and taken back."""

from collections.abc import Callable

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from archives import slow_responses
from archives.loading import Progress
from archives.models import VaultImport
from archives.vaults import files, forms, report_lists, staging
from archives.vaults.actions import importing, taking_back
from archives.vaults.planning import Plan
from archives.vaults.preview import preview
from archives.vaults.staging import Upload
from campaigns.access import GM, seated
from campaigns.errors import Stale
from campaigns.models import MAX_ROWS, Seat
from campaigns.web.responses import seated_page
from rules.errors import RuleError

IMPORTS_LISTED = 20
CUT_SHORT = "Something broke. What was done until then is listed on the page Import a vault."


def _slowly(request: HttpRequest, seat: Seat, work: Callable[[Progress], str]) -> HttpResponseBase:
    """The page's script is told of the progress. The work gives the address to go on to."""
    if request.headers.get("Accept") == "application/x-ndjson":
        return slow_responses.reported(work, failure=CUT_SHORT)
    try:
        return redirect(work(lambda done: None))
    except RuleError as error:
        return _start_again(request, seat, error)


def _start_again(request: HttpRequest, seat: Seat, error: RuleError) -> HttpResponse:
    messages.error(request, str(error))
    return redirect("import_notes", seat.campaign_id)


def _imports(seat: Seat) -> QuerySet[VaultImport]:
    imports = VaultImport.objects.filter(vault__campaign=seat.campaign_id)
    return imports.select_related("vault", "seat").order_by("-pk")


def _imported_as(seat: Seat, upload: str) -> VaultImport | None:
    """The import that has used this upload up, if any."""
    if not staging.is_token_of(seat.campaign_id, upload):
        raise Http404
    return _imports(seat).filter(token=upload).exclude(finished_at=None).first()


@seated(GM)
def start(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    def work(progress: Progress) -> str:
        token = staging.stage(seat.campaign_id, forms.sent_vault(request), progress)
        return reverse("preview_vault", args=[seat.campaign_id, token])

    if request.method == "POST":
        return _slowly(request, seat, work)
    context = {
        "imports": _imports(seat).defer("pictures")[:IMPORTS_LISTED],
        "waiting": staging.waiting(seat.campaign_id),
        "megabytes": files.MAX_MEGABYTES,
        "most_notes": f"{MAX_ROWS:,}",
        "limits": {
            "notes": MAX_ROWS,
            "suffixes": " ".join(files.NOTE_SUFFIXES + files.PICTURE_SUFFIXES),
            "too_large": files.TOO_LARGE,
            "too_many": files.TOO_MANY_NOTES,
        },
    }
    return seated_page(request, seat, "archives/vaults/start.html", "notes", context)


@seated(GM)
def preview_page(request: HttpRequest, seat: Seat, upload: str) -> HttpResponse:
    """A POST changes nothing: it shows what would come with other choices."""
    if done := _imported_as(seat, upload):
        return redirect(done)
    try:
        staged = Upload(seat.campaign_id, upload)
        context = preview(Plan(seat, staged, forms.choices_in(request.POST, seat, staged)))
    except Stale as error:
        return _start_again(request, seat, error)
    return seated_page(request, seat, "archives/vaults/preview.html", "notes", context)


@seated(GM)
@require_POST
def run(request: HttpRequest, seat: Seat, upload: str) -> HttpResponseBase:
    if not staging.is_token_of(seat.campaign_id, upload):
        raise Http404

    def work(progress: Progress) -> str:
        done = _imported_as(seat, upload)  # by a first tap, while this one waited
        if done is None:
            choices = forms.choices_in(request.POST, seat, Upload(seat.campaign_id, upload))
            done = importing.import_upload(seat, upload, choices, progress)
        return done.get_absolute_url()

    return _slowly(request, seat, work)


@seated(GM)
@require_POST
def discard(request: HttpRequest, seat: Seat, upload: str) -> HttpResponse:
    if done := _imported_as(seat, upload):
        return redirect(done)
    try:
        with staging.alone(seat.campaign_id):
            staging.discard(seat.campaign_id, upload)
    except Stale as error:
        return _start_again(request, seat, error)
    return redirect("import_notes", seat.campaign_id)


@seated(GM)
@require_safe
def report(request: HttpRequest, seat: Seat, vault_import_id: int) -> HttpResponse:
    record = get_object_or_404(_imports(seat), pk=vault_import_id)
    waiting = staging.waiting(seat.campaign_id)
    is_open = not (record.finished_at or record.taken_back_at)
    is_running = is_open and staging.is_busy(seat.campaign_id) and _imports(seat).first() == record
    token = record.token if is_open else staging.next_token(record.token)
    context = {
        "record": record,
        "report": record.report,
        "lists": report_lists.lists(record.report),
        "is_running": is_running,
        "is_cut_short": is_open and not is_running,
        "so_far": record.changes.filter(is_new=True).count(),
        "waiting": token if token in waiting else "",
        "can_take_back": not record.taken_back_at and (record.pictures or record.changes.exists()),
    }
    return seated_page(request, seat, "archives/vaults/report.html", "notes", context)


@seated(GM)
def take_back(request: HttpRequest, seat: Seat, vault_import_id: int) -> HttpResponseBase:
    record = get_object_or_404(_imports(seat), pk=vault_import_id)

    def work(progress: Progress) -> str:
        taking_back.take_back(seat, record, progress)
        return record.get_absolute_url()

    if request.method == "POST":
        return _slowly(request, seat, work)
    if record.taken_back_at:
        return redirect(record)
    reversal = taking_back.reversal(record)
    staying = report_lists.whole("Will stay", list(reversal.staying.values()), is_open=True)
    context = {"record": record, "reversal": reversal, "lists": [staying] if staying.total else []}
    return seated_page(request, seat, "archives/vaults/take_back.html", "notes", context)
