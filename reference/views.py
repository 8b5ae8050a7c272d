"""Saving house rules to a file, and taking them from a file or another campaign, in any game."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaigns.access import GM, View, seated
from campaigns.errors import Stale
from campaigns.large_work import large_work
from campaigns.models import Campaign, Role, Seat
from campaigns.web.context import Context
from campaigns.web.responses import seated_page
from reference import house_files
from reference.house_files import Rules
from reference.house_sharing import HouseSharing, Part
from rules.errors import RuleError


@dataclass(frozen=True)
class PreviewPage(Context):
    other_campaigns: list[Campaign]
    back: str
    refusal: str
    source: str = ""
    data: str = ""  # the file, so that what is taken is what was shown
    stamp: str = ""
    parts: Sequence[Part] = ()
    left: Sequence[str] = ()  # the keys that were unticked
    megabytes: int = house_files.MAX_MEGABYTES


def _other_campaigns(seat: Seat) -> QuerySet[Campaign]:
    seats = Seat.reachable().filter(user__isnull=False, user=seat.user_id, role=Role.GM)
    theirs = Campaign.objects.filter(pk__in=seats.values("campaign"), game=seat.campaign.game)
    return theirs.exclude(pk=seat.campaign_id).order_by("name", "pk")


def _file_of(sharing: HouseSharing, campaign: Campaign) -> bytes:
    return house_files.encode(campaign, sharing.written(campaign))


def download_view(sharing: HouseSharing) -> View:
    @seated(GM)
    @require_safe
    def download(request: HttpRequest, seat: Seat) -> HttpResponse:
        name = (slugify(seat.campaign.name, allow_unicode=True) or "campaign") + house_files.SUFFIX
        headers = {
            "Content-Disposition": content_disposition_header(True, name),
            "Cache-Control": "no-store",
        }
        data = _file_of(sharing, seat.campaign)
        return HttpResponse(data, content_type="application/json", headers=headers)

    return download


def _incoming(request: HttpRequest, seat: Seat, sharing: HouseSharing) -> tuple[str, bytes]:
    """Where the rules are from, and their file."""
    if "data" in request.POST:
        try:
            return request.POST.get("source", ""), b64decode(request.POST["data"])
        except ValueError:
            raise RuleError("That did not arrive whole. Choose it again.") from None
    if upload := request.FILES.get("file"):
        house_files.check_size(upload.size or 0)
        return str(upload.name), upload.read()
    for campaign in _other_campaigns(seat):
        if str(campaign.pk) == request.POST.get("campaign"):
            return campaign.name, _file_of(sharing, campaign)
    raise RuleError("Choose a file, or another campaign of which you are a GM.")


def take_view(sharing: HouseSharing) -> View:
    """The page offers the sources. A POST gives the preview, whose own form confirms it."""

    @seated(GM)
    @large_work()
    def take(request: HttpRequest, seat: Seat) -> HttpResponse:
        page = PreviewPage(list(_other_campaigns(seat)), sharing.page(seat), refusal="")
        if request.method == "POST":
            try:
                page, rules = _previewed(request, seat, sharing, page)
                if "data" in request.POST:
                    _confirm(request, seat, sharing, page, rules)
                    return redirect(page.back)
            except RuleError as error:
                # A file can put half of a surrogate pair into a message.
                page = replace(page, refusal=str(error).encode(errors="replace").decode())
        return seated_page(request, seat, "reference/house_preview.html", "rules", page)

    return take


def _previewed(
    request: HttpRequest, seat: Seat, sharing: HouseSharing, page: PreviewPage
) -> tuple[PreviewPage, Rules]:
    source, data = _incoming(request, seat, sharing)
    rules = house_files.decode(seat.campaign, data)
    parts = [part for part in sharing.preview(seat.campaign, rules) if part.differences]
    ticked = request.POST.getlist("parts")
    left = [part.key for part in parts if "data" in request.POST and part.key not in ticked]
    page = replace(
        page,
        source=source,
        data=b64encode(data).decode(),
        stamp=sha256(_file_of(sharing, seat.campaign)).hexdigest(),
        parts=parts,
        left=left,
    )
    return page, {key: value for key, value in rules.items() if key not in left}


def _confirm(
    request: HttpRequest, seat: Seat, sharing: HouseSharing, page: PreviewPage, rules: Rules
) -> None:
    if not page.parts:
        return
    if request.POST.get("stamp") != page.stamp:
        raise Stale("The house rules here have changed meanwhile. This is what it would do now.")
    if len(page.left) == len(page.parts):
        raise RuleError("Tick what to take.")
    try:
        sharing.take(seat, rules)
    except RuleError as error:
        if not page.left or isinstance(error, Stale):
            raise
        raise RuleError(f"What is ticked needs a part that is not. {error}") from None
    messages.success(request, f"Took the house rules of {page.source}. One Undo takes it back.")
