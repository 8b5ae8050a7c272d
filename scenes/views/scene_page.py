"""A scene's own page and its editor."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from campaigns import access, games
from campaigns.access import GM, seated
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.web.context import Context
from campaigns.web.responses import posted, seated_page
from notes.actions import texts_about
from notes.links import LinkIndex
from notes.targets import LinkTarget
from scenes.actions import planning
from scenes.forms import SceneForm
from scenes.models import Appearance, Scene
from scenes.script import PARTS, Script, script


@dataclass(frozen=True)
class ScenePage(Context):
    scene: Scene
    script: Script
    cast: Iterable[Appearance]
    backlinks: list[LinkTarget]
    earlier: Scene | None
    later: Scene | None


@live(GM)
def scene_page(request: HttpRequest, seat: Seat, scene_id: int) -> Page:
    scene = access.get(seat, Scene, scene_id)
    index = LinkIndex(seat)
    siblings = list(Scene.objects.filter(session=scene.session_id))
    place = siblings.index(scene)
    cast = Appearance.objects.filter(scene=scene, character__deleted_at=None)
    context = ScenePage(
        scene=scene,
        script=script(scene, index),
        cast=cast.select_related("character"),
        backlinks=index.backlinks("scene", scene.pk),
        earlier=siblings[place - 1] if place else None,
        later=siblings[place + 1] if place + 1 < len(siblings) else None,
    )
    template = games.of(seat.campaign).template("scenes/scene.html")
    return Page(scene.title, "scenes", template, context, scripts=["js/size_limits.js"])


@seated(GM)
@never_cache
def edit(request: HttpRequest, seat: Seat, scene_id: int) -> HttpResponse:
    scene = access.get(seat, Scene, scene_id, deleted_too=request.method == "POST")
    texts = texts_about(seat.campaign_id, "scene", scene.pk, PARTS)
    form = SceneForm(LinkIndex(seat), texts, posted(request), initial={"title": scene.title})
    if form.is_valid():
        with form.saving():
            planning.rewrite(seat, scene, form.changed("title"), form.edits, form.seen)
            return redirect(seat.campaign if scene.is_open else scene)
    context = {"form": form, "subject": scene, "secrets": False}
    return seated_page(request, seat, "notes/about.html", "scenes", context)
