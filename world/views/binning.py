"""The bin's page. Putting a page into it and bringing it back, with a word on what lies inside."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from campaigns.access import PEOPLE
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Context
from campaigns.web.responses import action
from notes import access, actions
from rules.wording import counted
from scenes.views.bin import BinRow, bin_rows
from world.actions import binning
from world.frame import Frame, frame_for, world_page
from world.outline import outline_for
from world.views.page import find_page


@dataclass(frozen=True)
class BinPage(Context):
    frame: Frame
    binned: list[BinRow]


@live(PEOPLE)
def bin_page(request: HttpRequest, seat: Seat) -> Page:
    context = BinPage(frame_for(request, seat, outline_for(seat)), bin_rows(seat))
    return world_page("Bin", "world/bin.html", context)


@action(PEOPLE)
def delete(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    found = find_page(seat, note_id)
    outline = outline_for(seat)
    inside = len(outline.branch(found.pk)) - 1 if found.pk in outline.nodes else 0
    if "with_inside" in request.POST:
        along = binning.bin_branch(seat, found)
    else:
        actions.set_deleted(seat, found, True)
        along = 0
    said = f"“{found}” is in the bin"
    said += f", with {counted(along, 'page')} inside it." if along else "."
    if inside > along:
        said += f" What stays ({counted(inside - along, 'page')}) moves up until it is restored."
    messages.success(request, said)
    return HttpResponseClientRedirect(reverse("notes", args=[seat.campaign_id]))


@action(PEOPLE)
def restore(request: HttpRequest, seat: Seat, note_id: int) -> str:
    binned = access.titled(seat, deleted=True)
    found = binned.filter(pk=note_id).first() or find_page(seat, note_id)
    along = binning.restore_branch(seat, found)
    said = f"“{found}” is back"
    said += f", with {counted(along, 'page')} inside it." if along else "."
    if parent := binned.filter(pk=found.parent_id or 0).first():
        said += f" It stands higher up while “{parent}” is in the bin."
    return said
