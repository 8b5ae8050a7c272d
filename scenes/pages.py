"""A scene's own page and its editor, and the bin."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from campaigns import access
from campaigns.access import GM, PEOPLE, seated
from campaigns.folding import Query
from campaigns.http import posted, seated_page
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.prepared import prepared
from characters.models import Character
from notes import access as notes_access
from notes.actions import texts_about
from notes.links import Index
from notes.models import Part
from notes.search import Hit
from notes.targets import Shelf
from scenes import planning
from scenes.forms import SceneForm
from scenes.models import Appearance, GameSession, Illustration, Scene

PARTS = (Part.ALOUD, Part.NOTES)
IN_THE_BIN = 200  # of each sort


@prepared
def _titles(campaign_id: int, is_gm: bool) -> QuerySet[Scene, tuple[int, str]]:
    """The table knows a scene's title once it has started."""
    scenes = Scene.objects.filter(campaign=campaign_id)
    return (scenes if is_gm else scenes.filter(started__isnull=False)).values_list("pk", "title")


def shelf(seat: Seat) -> Shelf:
    titles = dict(_titles(seat.campaign_id, seat.is_gm))
    return Shelf(titles, lambda _: "scene" if seat.is_gm else "")


@prepared
def _pictures(scene_id: int) -> QuerySet[Illustration]:
    return Illustration.objects.filter(scene=scene_id).select_related("scene")


def found_sessions(seat: Seat, query: Query) -> Iterator[Hit]:
    for session in GameSession.objects.filter(campaign=seat.campaign_id) if seat.is_gm else ():
        if session.title and query.matches(session.title):
            yield Hit(str(session), "Game session", session.get_absolute_url())


def script(scene: Scene, index: Index) -> dict[str, Any]:
    """What the GM has prepared to say and to show."""
    texts = texts_about(scene.campaign_id, "scene", scene.pk, PARTS)
    return {
        "aloud": index.html(texts[Part.ALOUD]),
        "gm_notes": index.html(texts[Part.NOTES]),
        "pictures": _pictures(scene.pk),
    }


@live(GM)
def scene_page(request: HttpRequest, seat: Seat, scene_id: int) -> Page:
    scene, index = access.get(seat, Scene, scene_id), Index(seat)
    siblings = list(Scene.objects.filter(session=scene.session_id))
    place = siblings.index(scene)
    cast = Appearance.objects.filter(scene=scene, character__deleted_at=None)
    context = script(scene, index) | {
        "scene": scene,
        "cast": cast.select_related("character"),
        "backlinks": index.backlinks("scene", scene.pk),
        "earlier": siblings[place - 1] if place else None,
        "later": next(iter(siblings[place + 1 :]), None),
    }
    return Page(scene.title, "scenes", "scenes/scene.html", context)


@seated(GM)
@never_cache
def edit(request: HttpRequest, seat: Seat, scene_id: int) -> HttpResponse:
    scene = access.get(seat, Scene, scene_id, deleted_too=request.method == "POST")
    texts = texts_about(seat.campaign_id, "scene", scene.pk, PARTS)
    form = SceneForm(Index(seat), texts, posted(request), initial={"title": scene.title})
    if form.is_valid():
        with form.saving():
            planning.rewrite(seat, scene, form.changed("title"), form.edits)
            return redirect(seat.campaign if scene.is_open else scene)
    context = {"form": form, "subject": scene, "secrets": False}
    return seated_page(request, seat, "notes/about.html", "scenes", context)


@live(PEOPLE)
def bin_page(request: HttpRequest, seat: Seat) -> Page:
    notes = notes_access.titled(seat, deleted=True).only("title", "deleted_at")
    sorts: list[tuple[str, str, Any]] = [
        ("Note", "restore_note", notes if seat.is_gm else notes.filter(author=seat))
    ]
    if seat.is_gm:
        characters = Character.everything.filter(campaign=seat.campaign, is_extra=False)
        pictures = Illustration.everything.filter(
            scene__in=Scene.objects.filter(campaign=seat.campaign)
        )
        sorts += [
            ("Character", "restore_character", characters),
            ("Scene", "restore_scene", Scene.everything.filter(campaign=seat.campaign)),
            ("Picture", "restore_picture", pictures.select_related("scene")),
        ]
    rows = [
        {"sort": sort, "route": route, "id": row.pk, "name": str(row), "at": row.deleted_at}
        for sort, route, found in sorts
        for row in found.exclude(deleted_at=None).order_by("-deleted_at")[:IN_THE_BIN]
    ]
    rows.sort(key=lambda row: row["at"], reverse=True)
    return Page("Bin", "notes", "scenes/bin.html", {"rows": rows})
