"""The Scenes page: one game session's scenes across, the cast down, and a panel beside."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest

from campaigns import games
from campaigns.access import GM
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.search_text import SearchQuery
from campaigns.web.responses import number_in
from characters.models import Character
from characters.shortlist import Shortlist, shortlist
from rules.sides import Side
from scenes.actions.extras import extra_choices
from scenes.game import scenes_of
from scenes.models import GameSession, Scene
from scenes.scene_grid import Cell, SceneGrid

COLUMNS = 12
TABS = 7


@dataclass(frozen=True)
class Column:
    """Each way that it can move is the id of the scene to go before, or "" for the end."""

    scene: Scene
    number: int
    earlier: str | None = None
    later: str | None = None
    after: str = ""  # for another scene that is dropped just after it


@live(GM)
def grid(request: HttpRequest, seat: Seat) -> Page:
    campaign = seat.campaign
    sessions = list(GameSession.objects.filter(campaign=campaign))
    scene = Scene.objects.filter(campaign=campaign, pk=number_in(request, "scene") or 0).first()
    homes = [each for each in sessions if scene and scene.is_part_of(each)]
    session = _chosen(homes or sessions, number_in(request, "session"))
    own = Scene.of(session) if session else []
    pages = Paginator(own, COLUMNS)
    usual = scene or next((each for each in own if each.is_open or each.is_planned), None)
    asked = None if scene else number_in(request, "page")
    page = pages.get_page(asked or (own.index(usual) // COLUMNS + 1 if usual else 1))
    overview, query = (
        scenes_of(campaign).grid(campaign, list(page)),
        SearchQuery(request.GET.get("q", "")),
    )
    roster = shortlist(campaign.pk, query)
    context = (
        _table(overview, roster, query)
        | _tabs(sessions, session)
        | {
            "columns": [_column(overview, own, each) for each in page],
            "session": session,
            "pages": page,
            "searched_for": query.text,
            "sides": list(Side),
        }
    )
    if scene:
        context |= {"scene": scene, "number": overview.numbers[scene.pk]}
        cast = overview.casts[scene.pk]
        if appearance := cast.get(number_in(request, "who") or 0):
            context |= overview.panel(scene, appearance)
        else:
            context |= {
                "column": _column(overview, own, scene),
                "own_extras": [each for each in cast.values() if each.character.is_extra],
                "models": extra_choices(campaign, roster.gmcs),
            }
    return Page(
        "Scenes",
        "scenes",
        games.of(campaign).template("scenes/grid.html"),
        context,
        scripts=["js/reorder.js"],
        styles=["css/grid.css"],
    )


def _tabs(sessions: list[GameSession], chosen: GameSession | None) -> dict[str, Any]:
    """Tabs for those around the chosen one, and menus for the rest."""
    first = max(0, min(sessions.index(chosen) - TABS // 2, len(sessions) - TABS)) if chosen else 0
    return {
        "sessions": sessions[first : first + TABS],
        "all_sessions": [(each.pk, str(each)) for each in sessions] if len(sessions) > TABS else [],
        "coming_sessions": [(each.pk, str(each)) for each in sessions if not each.ended],
    }


def _chosen(sessions: list[GameSession], pk: int | None) -> GameSession | None:
    """The one asked for; else the running one, the next, or the last."""
    return min(
        sessions,
        key=lambda s: (s.pk != pk, bool(s.ended), -s.pk if s.ended else not s.started),
        default=None,
    )


def _table(overview: SceneGrid, roster: Shortlist, query: SearchQuery) -> dict[str, Any]:
    """With many GMCs, those who are cast or shortlisted. Casting one does not move her row."""
    scenes, casts = overview.scenes, [overview.casts[each.pk] for each in overview.scenes]
    everyone = {each.character for cast in casts for each in cast.values()}
    gmcs = sorted(
        {c for c in everyone if c.is_gmc and not c.is_extra}.union(roster.gmcs),
        key=lambda c: (bool(query) and c not in roster.gmcs, c.pk),
    )

    def rows(group: list[Character]) -> list[tuple[Character, list[Cell]]]:
        pairs = list(zip(scenes, casts, strict=True))
        return [(c, [overview.cell(s, cast.get(c.pk)) for s, cast in pairs]) for c in group]

    extras = [sum(each.character.is_extra for each in cast.values()) for cast in casts]
    return {
        "groups": [
            ("Player characters", rows(Character.pcs(overview.campaign.pk))),
            ("GM characters", rows(gmcs)),
        ],
        "many_gmcs": roster.is_partial,
        "none_found": not roster.gmcs,
        "extras": list(zip(scenes, extras, strict=True)) if any(extras) else [],
    }


def _column(overview: SceneGrid, own: list[Scene], scene: Scene) -> Column:
    coming, number = [each for each in own if not each.started], overview.numbers[scene.pk]
    if scene not in coming:
        return Column(scene, number)
    place = coming.index(scene)
    following = [str(each.pk) for each in coming[place + 1 : place + 3]]
    earlier = str(coming[place - 1].pk) if place else None
    later = [*following, ""][1] if following else None
    return Column(scene, number, earlier, later, [*following, ""][0])
