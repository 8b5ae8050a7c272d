"""The library page, the picker's list, and the pictures themselves."""

from dataclasses import dataclass
from hashlib import sha256

from django import forms
from django.core.paginator import Page as PageOf
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns import images
from campaigns.access import EVERYONE, PEOPLE, seated
from campaigns.forms import NameField
from campaigns.live.pages import Page, live
from campaigns.models import Picture, Seat
from campaigns.web.context import Context
from campaigns.web.responses import action, cleaned, number_in
from notes import pictures
from notes.pictures import access, naming, sizes
from notes.pictures.sizes import Size
from rules.errors import RuleError
from world.frame import Frame, frame_for, world_page
from world.outline import outline_for
from world.pictures import actions, listing, uses
from world.pictures.listing import Tile
from world.pictures.uses import Use


class RenameForm(forms.Form):
    name = NameField(max_length=naming.STEM_LENGTH)


@dataclass(frozen=True)
class LibraryPage(Context):
    frame: Frame
    tiles: list[tuple[Tile, int]]  # each with the number of its uses
    pages: "PageOf[Tile]"
    selected: Tile | None
    uses: list[Use]
    searched_for: str
    query: QueryDict


@seated(EVERYONE)
@require_safe
def picture(request: HttpRequest, seat: Seat, picture_id: int, size: Size) -> HttpResponse:
    """A browser keeps it, but asks each time whether it may still show it."""
    found = get_object_or_404(access.visible(seat), pk=picture_id)
    version = f"{found.pk} {size} {found.digest} {sizes.measured(found)}"
    tag = f'"{sha256(version.encode()).hexdigest()[:20]}"'
    response = get_conditional_response(request, etag=tag)
    if response is None:
        data = sizes.data_of(found, size)
        response = HttpResponse(data, content_type=images.content_type(data))
    response["ETag"] = tag
    response["Cache-Control"] = "private, no-cache"
    return response


@live(PEOPLE)
def library(request: HttpRequest, seat: Seat) -> Page:
    searched_for = request.GET.get("q", "")
    tiles = listing.tiles(seat, searched_for)
    page = listing.page_of(tiles, request.GET.get("page"))
    selected = listing.tile(seat, number_in(request, "picture") or 0)
    found = uses.of(seat, [each.id for each in (*page, selected) if each])
    context = LibraryPage(
        frame=frame_for(request, seat, outline_for(seat)),
        tiles=[(each, len(found[each.id])) for each in page],
        pages=page,
        selected=selected,
        uses=found[selected.id] if selected else [],
        searched_for=searched_for,
        query=request.GET,
    )
    scripts, styles = ["js/picture_library.js"], ["css/pictures.css"]
    return world_page("Pictures", "pictures/library.html", context, scripts, styles)


@seated(PEOPLE)
@require_safe
@never_cache
def choices(request: HttpRequest, seat: Seat) -> HttpResponse:
    """The picker's dialog or, once that is open, one page of its list."""
    searched_for = request.GET.get("q", "")
    context = {
        "pages": listing.page_of(listing.tiles(seat, searched_for), request.GET.get("page")),
        "searched_for": searched_for,
        "campaign_id": seat.campaign_id,
    }
    template = "_choices.html" if "q" in request.GET else "_picker.html"
    return render(request, f"pictures/{template}", context)


@action(PEOPLE)
def upload(request: HttpRequest, seat: Seat) -> JsonResponse:
    file = request.FILES.get("picture")
    if file is None:
        raise RuleError("Choose a picture.", "picture")
    try:
        added = pictures.add(seat, file, for_map="for_map" in request.POST)
    except RuleError as error:
        raise RuleError(f"{file.name}: {error}", error.field) from None
    return JsonResponse({"id": added.pk, "name": added.name})


def _own(seat: Seat, picture_id: int) -> Picture:
    """In the bin or not."""
    found = access.binned(seat).filter(pk=picture_id).first()
    return actions.own(seat, found or get_object_or_404(access.visible(seat), pk=picture_id))


@action(PEOPLE)
def rename(request: HttpRequest, seat: Seat, picture_id: int) -> str:
    found = _own(seat, picture_id)
    name = actions.rename(seat, found, cleaned(RenameForm(request.POST))["name"])
    return f"It is now “{name}”."


@action(PEOPLE)
def delete(request: HttpRequest, seat: Seat, picture_id: int) -> str:
    found = _own(seat, picture_id)
    return f"“{actions.move_to_bin(seat, found)}” is in the bin."


@action(PEOPLE)
def restore(request: HttpRequest, seat: Seat, picture_id: int) -> str:
    found = _own(seat, picture_id)
    actions.restore(seat, found)
    return f"“{found.name}” is back."
