"""The Scenes page: one game session's scenes across, the cast down, and a panel beside."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest

from campaigns.access import GM
from campaigns.folding import Query
from campaigns.http import number_in
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from characters.models import Character
from rules.sides import Side
from scenes import games
from scenes.extras import models_among
from scenes.models import GameSession, Scene
from scenes.overview import Cell, Overview

COLUMNS = 12
ROWS = 20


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
    overview = seat.campaign.once(
        "overview", lambda: games.of(seat.campaign).overview(seat.campaign)
    )
    sessions = list(GameSession.objects.filter(campaign=seat.campaign))
    scene = next((each for each in overview.scenes if each.pk == number_in(request, "scene")), None)
    homes = [each for each in sessions if scene and scene.is_part_of(each)]
    session = _chosen(homes or sessions, number_in(request, "session"))
    own = [each for each in overview.scenes if session and each.is_part_of(session)]
    pages = Paginator(own, COLUMNS)
    usual = scene or next((each for each in own if each.is_open or each.is_planned), None)
    asked = None if scene else number_in(request, "page")
    page = pages.get_page(asked or (own.index(usual) // COLUMNS + 1 if usual else 1))
    characters = list(Character.objects.filter(campaign=seat.campaign, is_extra=False))
    query = Query(request.GET.get("q", ""))
    context = _table(overview, list(page), characters, query) | {
        "sessions": sessions,
        "session": session,
        "coming_sessions": [each for each in sessions if not each.ended],
        "pages": page,
        "q": query.text,
        "sides": list(Side),
    }
    if scene:
        context |= {"scene": scene, "number": overview.numbers[scene.pk]}
        cast = overview.casts[scene.pk]
        if appearance := cast.get(number_in(request, "who") or 0):
            context |= overview.panel(scene, appearance)
        else:
            context |= {
                "column": _column(overview, scene),
                "own_extras": [each for each in cast.values() if each.character.is_extra],
                "models": models_among(seat.campaign, characters),
            }
    return Page("Scenes", "scenes", "scenes/grid.html", context)


def _chosen(sessions: list[GameSession], pk: int | None) -> GameSession | None:
    """The one asked for; else the running one, the next, or the last."""
    return min(
        sessions,
        key=lambda s: (s.pk != pk, bool(s.ended), -s.pk if s.ended else not s.started),
        default=None,
    )


def _table(
    overview: Overview, scenes: list[Scene], characters: list[Character], query: Query
) -> dict[str, Any]:
    """With many GMCs, only those who are cast in these scenes, or are asked for."""
    casts = [overview.casts[each.pk] for each in scenes]
    gmcs = [each for each in characters if each.is_gmc]
    many = len(gmcs) > ROWS
    shown = [each for each in gmcs if not many or any(each.pk in cast for cast in casts)]
    if many and query:
        shown[:0] = [each for each in gmcs if each not in shown and query.matches(each.name)][:ROWS]

    def rows(group: list[Character]) -> list[tuple[Character, list[Cell]]]:
        pairs = list(zip(scenes, casts, strict=True))
        return [(c, [overview.cell(s, cast.get(c.pk)) for s, cast in pairs]) for c in group]

    extras = [sum(each.character.is_extra for each in cast.values()) for cast in casts]
    return {
        "columns": [_column(overview, each) for each in scenes],
        "groups": [
            ("Player characters", rows([each for each in characters if not each.is_gmc])),
            ("GM characters", rows(shown)),
        ],
        "many_gmcs": many,
        "extras": list(zip(scenes, extras, strict=True)) if any(extras) else [],
    }


def _column(overview: Overview, scene: Scene) -> Column:
    coming = [s for s in overview.scenes if s.session_id == scene.session_id and not s.started]
    number = overview.numbers[scene.pk]
    if scene not in coming:
        return Column(scene, number)
    place = coming.index(scene)
    following = [str(each.pk) for each in coming[place + 1 : place + 3]]
    earlier = str(coming[place - 1].pk) if place else None
    later = [*following, ""][1] if following else None
    return Column(scene, number, earlier, later, [*following, ""][0])
