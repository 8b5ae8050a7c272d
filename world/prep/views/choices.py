"""What a search on a scene's page offers. With nothing typed, that is the newest."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.access import GM, seated
from campaigns.models import Seat
from campaigns.search_text import SearchQuery, fold_name, name_order
from characters.models import Character
from notes.access import titled
from notes.icons import FOLDER, icon_of
from notes.models import Note, PageKind
from people.faces import faces_for
from scenes.models import Appearance, Scene, SceneTie
from world.actions.ties import TIED_KINDS

MOST = 8


@dataclass(frozen=True)
class Choice:
    id: int
    title: str
    what: str
    icon: str


def _query(request: HttpRequest) -> SearchQuery:
    return SearchQuery(" ".join(request.GET.get("q", "").split()))


def _best(names: dict[int, str], query: SearchQuery) -> list[int]:
    """Their ids. The shortest name that matches is the nearest."""
    if not query.text:
        return sorted(names, reverse=True)
    found = [pk for pk, name in names.items() if query and query.matches_name(name)]
    return sorted(found, key=lambda pk: (len(names[pk]), name_order(names[pk])))


def _pages(notes: QuerySet[Note], query: SearchQuery, besides: Collection[int]) -> dict[str, Any]:
    names = dict(notes.values_list("pk", "title"))
    ids = [pk for pk in _best(names, query) if pk not in besides][:MOST]
    rows = notes.filter(pk__in=ids or [0]).values_list(
        "pk", "title", "page_kind", "icon", "status", "subtitle"
    )
    found = {
        pk: Choice(pk, title, subtitle or PageKind(kind).label, icon_of(kind, icon, status))
        for pk, title, kind, icon, status, subtitle in rows
    }
    is_taken = query and fold_name(query.text) in map(fold_name, names.values())
    return {
        "found": [found[pk] for pk in ids if pk in found],
        "new": "" if is_taken else query.text,
    }


def _answer(request: HttpRequest, scene: Scene, name: str, found: dict[str, Any]) -> HttpResponse:
    context = {"campaign_id": scene.campaign_id, "scene": scene}
    return render(request, f"scenes/prep/{name}.html", context | found)


@seated(GM)
@require_safe
def places(request: HttpRequest, seat: Seat, scene_id: int) -> HttpResponse:
    scene = access.get(seat, Scene, scene_id)
    every = titled(seat).filter(page_kind=PageKind.PLACE)
    found = _pages(every, _query(request), besides=[scene.place_id or 0])
    return _answer(request, scene, "_found_places", found)


@seated(GM)
@require_safe
def ties(request: HttpRequest, seat: Seat, scene_id: int) -> HttpResponse:
    scene = access.get(seat, Scene, scene_id)
    every = titled(seat).filter(page_kind__in=TIED_KINDS, author=None).exclude(icon=FOLDER)
    tied = set(SceneTie.objects.filter(scene=scene).values_list("note", flat=True))
    return _answer(request, scene, "_found_ties", _pages(every, _query(request), besides=tied))


@seated(GM)
@require_safe
def people(request: HttpRequest, seat: Seat, scene_id: int) -> HttpResponse:
    scene = access.get(seat, Scene, scene_id)
    cast = Appearance.objects.filter(scene=scene).values("character")
    others = Character.objects.filter(campaign=seat.campaign_id, is_extra=False).exclude(
        pk__in=cast
    )
    ids = _best(dict(others.values_list("pk", "name")), _query(request))[: 3 * MOST]
    rows = others.in_bulk(ids or [0])
    living = [rows[pk] for pk in ids if pk in rows and not rows[pk].sheet.fate]
    return _answer(request, scene, "_found_people", {"found": faces_for(seat, living[:MOST])})
