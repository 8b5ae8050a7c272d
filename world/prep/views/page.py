"""A scene's page, which is the same with its editor open."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache

from campaigns import access, games
from campaigns.access import GM, seated
from campaigns.database.snapshots import snapshot
from campaigns.live import polling
from campaigns.live.pages import Page, live, whole_page
from campaigns.models import Seat
from campaigns.search_text import SearchQuery
from campaigns.web.context import Context, Panel
from campaigns.web.responses import number_in, posted, seated_page
from characters.shortlist import shortlist
from loot import panels as loot
from notes.actions import texts_about
from notes.links import LinkIndex
from notes.targets import LinkTarget
from rules.sides import Side
from scenes.actions import planning
from scenes.actions.extras import extra_choices
from scenes.forms import SceneForm
from scenes.game import scenes_of
from scenes.models import GameSession, Scene
from scenes.script import PARTS, Script, script
from scenes.views.grid import Column, column
from world.names import WorldIndex
from world.prep import parts

SCRIPTS = ("js/size_limits.js", "js/link_previews.js", "js/prep.js")


@dataclass(frozen=True)
class Order(Context):
    """Where the scene stands in its game session, and where it can go."""

    number: int  # in the campaign
    column: Column
    earlier: Scene | None
    later: Scene | None
    coming_sessions: list[tuple[int, str]]


@dataclass(frozen=True)
class ScenePage(Context):
    scene: Scene
    order: Order
    setting: parts.Setting
    script: Script
    editor: str | None  # the form, which a frame leaves empty; None if the texts are only shown
    members: list[parts.Member]
    selected: Context | None  # the game's choices for one of them
    sides: list[Side]
    models: list[tuple[str, str]]  # what new extras can be like
    ties: list[parts.Tie]
    loot: Panel | None
    backlinks: list[LinkTarget]


@live(GM)
def scene_page(request: HttpRequest, seat: Seat, scene_id: int) -> Page:
    return _page(request, seat, access.get(seat, Scene, scene_id), editor=None)


def _page(request: HttpRequest, seat: Seat, scene: Scene, editor: str | None) -> Page:
    campaign = seat.campaign
    index = WorldIndex(seat)
    grid = scenes_of(campaign).grid(campaign, [scene])
    siblings = list(Scene.objects.filter(session=scene.session_id))
    place = siblings.index(scene)
    chosen = grid.casts[scene.pk].get(number_in(request, "who") or 0)
    coming = GameSession.objects.filter(campaign=campaign, ended=None)
    its_loot = loot.on_scene(index, scene)
    context = ScenePage(
        scene=scene,
        order=Order(
            number=grid.numbers[scene.pk],
            column=column(grid, siblings, scene),
            earlier=siblings[place - 1] if place else None,
            later=siblings[place + 1] if place + 1 < len(siblings) else None,
            coming_sessions=[(each.pk, str(each)) for each in coming],
        ),
        setting=parts.setting(seat, index.outline, scene),
        script=script(scene, index),
        editor=editor,
        members=parts.members(seat, scene, grid),
        selected=grid.panel(scene, chosen) if chosen else None,
        sides=list(Side),
        models=extra_choices(campaign, shortlist(campaign.pk, SearchQuery("")).gmcs),
        ties=parts.ties(seat, scene),
        loot=its_loot,
        backlinks=index.backlinks("scene", scene.pk),
    )
    scripts = [*SCRIPTS]
    styles = ["css/prep.css"]
    if its_loot:
        scripts += its_loot.scripts
        styles += its_loot.styles
    template = games.of(campaign).template("scenes/scene.html")
    return Page(scene.title, "scenes", template, context, scripts=scripts, styles=styles)


def edit(request: HttpRequest, campaign_id: int, scene_id: int) -> HttpResponseBase:
    """The page goes on following the game around its editor, which is posted to this address."""
    view = _save if request.method == "POST" else _with_editor
    return view(request, campaign_id=campaign_id, scene_id=scene_id)


@live(GM)
def _with_editor(request: HttpRequest, seat: Seat, scene_id: int) -> Page:
    scene = access.get(seat, Scene, scene_id)
    if request.headers.get("Accept") == "text/event-stream" or polling.HEADER in request.headers:
        return _page(request, seat, scene, editor="")
    return _page(request, seat, scene, _editor(request, scene, _form(request, seat, scene)))


@seated(GM)
@never_cache
def _save(request: HttpRequest, seat: Seat, scene_id: int) -> HttpResponse:
    scene = access.get(seat, Scene, scene_id, deleted_too=True)
    form = _form(request, seat, scene)
    if form.is_valid():
        with form.saving():
            planning.rewrite(seat, scene, form.changed("title"), form.edits, form.seen)
            return redirect(seat.campaign if scene.is_open and not _stays(request) else scene)
    with snapshot():
        scene.refresh_from_db()
        if not scene.deleted_at:
            page = _page(request, seat, scene, _editor(request, scene, form))
            return whole_page(request, seat, page)
    context = {"form": form, "subject": scene, "secrets": False}
    return seated_page(request, seat, "notes/about.html", "scenes", context)


def _stays(request: HttpRequest) -> bool:
    """An open scene's editor leads back to Play, unless it was opened from the scene's page."""
    return "stay" in request.GET or "stay" in request.POST


def _form(request: HttpRequest, seat: Seat, scene: Scene) -> SceneForm:
    texts = texts_about(seat.campaign_id, "scene", scene.pk, PARTS)
    return SceneForm(LinkIndex(seat), texts, posted(request), initial={"title": scene.title})


def _editor(request: HttpRequest, scene: Scene, form: SceneForm) -> str:
    context = {
        "campaign_id": scene.campaign_id,
        "seat": form.index.seat,
        "scene": scene,
        "form": form,
        "stays": _stays(request),
        "secrets": False,
    }
    return render_to_string("scenes/prep/_editor.html", context, request)
