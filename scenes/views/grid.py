"""The Scenes page: one game session's scenes across, the cast down, and a panel beside."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from django.core.paginator import Page as PageOf
from django.core.paginator import Paginator
from django.http import HttpRequest

from campaigns import games
from campaigns.access import GM
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.search_text import SearchQuery
from campaigns.web.context import Context
from campaigns.web.responses import number_in
from characters.models import Character
from characters.shortlist import Shortlist, by_name, shortlist
from rules.sides import Side
from scenes.actions.extras import extra_choices
from scenes.game import scenes_of
from scenes.models import Appearance, GameSession, Scene
from scenes.scene_grid import Cell, SceneGrid
from scenes.script import place_of, thumbnail_of, with_places

COLUMNS = 12
TABS = 7
AT_THE_END = ""  # in place of the id of a scene to move in front of


@dataclass(frozen=True)
class Column:
    """A scene's heading. Each move is the id of the scene to go before, or None if it cannot."""

    scene: Scene
    number: int
    earlier: str | None = None
    later: str | None = None
    after: str = ""  # for another scene that is dropped just after it
    place: str = ""
    picture: str = ""


@dataclass(frozen=True)
class SessionTabs(Context):
    """Tabs for the game sessions around the chosen one, and menus for the rest."""

    sessions: list[GameSession]
    all_sessions: list[tuple[int, str]]  # empty if each has a tab
    coming_sessions: list[tuple[int, str]]  # that a scene can move to


class CastRow(NamedTuple):
    character: Character
    cells: list[Cell]


@dataclass(frozen=True)
class CastTable(Context):
    groups: list[tuple[str, list[CastRow]]]  # under each title
    many_gmcs: bool  # too many for each to have a row
    none_found: bool
    extras: list[tuple[Scene, int]]  # how many each scene has; empty if none has any


@dataclass(frozen=True)
class SelectedScene(Context):
    scene: Scene
    number: int
    column: Column
    own_extras: list[Appearance]
    models: list[tuple[str, str]]  # what new extras can be like


@dataclass(frozen=True)
class SelectedCell(Context):
    scene: Scene
    number: int
    panel: Context  # the game's own


@dataclass(frozen=True)
class GridPage(Context):
    tabs: SessionTabs
    session: GameSession | None
    pages: "PageOf[Scene]"
    columns: list[Column]
    table: CastTable
    searched_for: str
    sides: list[Side]
    selected: SelectedScene | SelectedCell | None


@live(GM)
def grid(request: HttpRequest, seat: Seat) -> Page:
    campaign = seat.campaign
    sessions = list(GameSession.objects.filter(campaign=campaign))
    scene = Scene.objects.filter(campaign=campaign, pk=number_in(request, "scene") or 0).first()
    with_scene = [each for each in sessions if scene.is_part_of(each)] if scene else []
    session = _chosen_session(with_scene or sessions, number_in(request, "session"))
    scenes = with_places(seat, session) if session else []
    page = Paginator(scenes, COLUMNS).get_page(_page_number(request, scenes, scene))
    scene_grid = scenes_of(campaign).grid(campaign, list(page))
    query = SearchQuery(request.GET.get("q", ""))
    roster = shortlist(campaign.pk, query)
    context = GridPage(
        tabs=_tabs(sessions, session),
        session=session,
        pages=page,
        columns=[
            replace(
                column(scene_grid, scenes, each),
                place=place_of(each),
                picture=thumbnail_of(each, campaign),
            )
            for each in page
        ],
        table=_table(scene_grid, roster, query),
        searched_for=query.text,
        sides=list(Side),
        selected=_selected(request, scene_grid, scenes, scene, roster) if scene else None,
    )
    return Page(
        "Scenes",
        "scenes",
        games.of(campaign).template("scenes/grid.html"),
        context,
        scripts=["js/reorder.js"],
        styles=["css/grid.css"],
    )


def _chosen_session(sessions: list[GameSession], pk: int | None) -> GameSession | None:
    """The one asked for; else the running one, the next, or the last."""
    asked_for = [each for each in sessions if each.pk == pk]
    unended = [each for each in sessions if not each.ended]
    running = [each for each in unended if each.started]
    candidates = asked_for or running or unended or sessions[-1:]
    return candidates[0] if candidates else None


def _page_number(request: HttpRequest, scenes: list[Scene], selected: Scene | None) -> int:
    """The selected scene's page; else the one asked for, or the first with a scene to play."""
    if selected is None and (asked_for := number_in(request, "page")):
        return asked_for
    shown = selected or next((each for each in scenes if each.is_open or each.is_planned), None)
    return scenes.index(shown) // COLUMNS + 1 if shown else 1


def _tabs(sessions: list[GameSession], chosen: GameSession | None) -> SessionTabs:
    first = 0
    if chosen:
        centred = sessions.index(chosen) - TABS // 2
        first = max(0, min(centred, len(sessions) - TABS))
    return SessionTabs(
        sessions=sessions[first : first + TABS],
        all_sessions=[(each.pk, str(each)) for each in sessions] if len(sessions) > TABS else [],
        coming_sessions=[(each.pk, str(each)) for each in sessions if not each.ended],
    )


def _table(scene_grid: SceneGrid, roster: Shortlist, query: SearchQuery) -> CastTable:
    """With many GMCs, only those who are cast or shortlisted. Casting one does not move its row."""
    casts = {scene: scene_grid.casts[scene.pk] for scene in scene_grid.scenes}
    everyone = {each.character for cast in casts.values() for each in cast.values()}
    cast_gmcs = {each for each in everyone if each.is_gmc and not each.is_extra}
    gmcs = by_name(cast_gmcs.union(roster.gmcs))
    if query:  # those who match it come first
        gmcs.sort(key=lambda gmc: gmc not in roster.gmcs)

    def row(character: Character) -> CastRow:
        cells = [scene_grid.cell(scene, cast.get(character.pk)) for scene, cast in casts.items()]
        return CastRow(character, cells)

    extras = {
        scene: sum(1 for each in cast.values() if each.character.is_extra)
        for scene, cast in casts.items()
    }
    return CastTable(
        groups=[
            ("Player characters", [row(pc) for pc in Character.pcs(scene_grid.campaign.pk)]),
            ("GM characters", [row(gmc) for gmc in gmcs]),
        ],
        many_gmcs=roster.is_partial,
        none_found=not roster.gmcs,
        extras=list(extras.items()) if any(extras.values()) else [],
    )


def column(scene_grid: SceneGrid, scenes: list[Scene], scene: Scene) -> Column:
    number = scene_grid.numbers[scene.pk]
    coming = [each for each in scenes if not each.started]
    if scene not in coming:
        return Column(scene, number)
    place = coming.index(scene)
    is_last = place == len(coming) - 1
    targets = [str(each.pk) for each in coming] + [AT_THE_END]
    return Column(
        scene=scene,
        number=number,
        earlier=targets[place - 1] if place else None,
        later=None if is_last else targets[place + 2],
        after=targets[place + 1],
    )


def _selected(
    request: HttpRequest,
    scene_grid: SceneGrid,
    scenes: list[Scene],
    scene: Scene,
    roster: Shortlist,
) -> SelectedScene | SelectedCell:
    number = scene_grid.numbers[scene.pk]
    cast = scene_grid.casts[scene.pk]
    if appearance := cast.get(number_in(request, "who") or 0):
        return SelectedCell(scene=scene, number=number, panel=scene_grid.panel(scene, appearance))
    return SelectedScene(
        scene=scene,
        number=number,
        column=column(scene_grid, scenes, scene),
        own_extras=[each for each in cast.values() if each.character.is_extra],
        models=extra_choices(scene_grid.campaign, roster.gmcs),
    )
