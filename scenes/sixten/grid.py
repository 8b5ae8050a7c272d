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
from rules.sixten.dealing import Rule
from rules.sixten.moods import Mood, either
from rules.sixten.profiles import Profile
from rules.sixten.scene import Side
from scenes.models import Appearance, GameSession, Scene
from scenes.sixten import choices
from scenes.sixten.choices import Option
from scenes.sixten.extras import models_among
from scenes.sixten.outlook import Outlook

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


@dataclass(frozen=True)
class Cell:
    scene: Scene
    appearance: Appearance | None = None
    mood: Mood | None = None
    note: str = ""
    warning: bool = False


@live(GM)
def grid(request: HttpRequest, seat: Seat) -> Page:
    outlook = seat.campaign.once("outlook", lambda: Outlook(seat.campaign))
    sessions = list(GameSession.objects.filter(campaign=seat.campaign))
    scene = next((each for each in outlook.scenes if each.pk == number_in(request, "scene")), None)
    homes = [each for each in sessions if scene and scene.is_part_of(each)]
    session = _chosen(homes or sessions, number_in(request, "session"))
    own = [each for each in outlook.scenes if session and each.is_part_of(session)]
    pages = Paginator(own, COLUMNS)
    usual = scene or next((each for each in own if each.is_open or each.is_planned), None)
    asked = None if scene else number_in(request, "page")
    page = pages.get_page(asked or (own.index(usual) // COLUMNS + 1 if usual else 1))
    characters = list(Character.objects.filter(campaign=seat.campaign, is_extra=False))
    query = Query(request.GET.get("q", ""))
    context = _table(outlook, list(page), characters, query) | {
        "sessions": sessions,
        "session": session,
        "coming_sessions": [each for each in sessions if not each.ended],
        "pages": page,
        "q": query.text,
        "sides": list(Side),
    }
    if scene:
        context |= {"scene": scene, "number": outlook.numbers[scene.pk]}
        cast = outlook.casts[scene.pk]
        if appearance := cast.get(number_in(request, "who") or 0):
            context |= _appearance_panel(outlook, scene, appearance)
        else:
            context |= {
                "column": _column(outlook, scene),
                "own_extras": [each for each in cast.values() if each.character.is_extra],
                "models": models_among(characters),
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
    outlook: Outlook, scenes: list[Scene], characters: list[Character], query: Query
) -> dict[str, Any]:
    """With many GMCs, only those who are cast in these scenes, or are asked for."""
    casts = [outlook.casts[each.pk] for each in scenes]
    gmcs = [each for each in characters if each.is_gmc]
    many = len(gmcs) > ROWS
    shown = [each for each in gmcs if not many or any(each.pk in cast for cast in casts)]
    if many and query:
        shown[:0] = [each for each in gmcs if each not in shown and query.matches(each.name)][:ROWS]

    def rows(group: list[Character]) -> list[tuple[Character, list[Cell]]]:
        pairs = list(zip(scenes, casts, strict=True))
        return [(c, [_cell(outlook, s, cast.get(c.pk)) for s, cast in pairs]) for c in group]

    extras = [sum(each.character.is_extra for each in cast.values()) for cast in casts]
    return {
        "columns": [_column(outlook, each) for each in scenes],
        "groups": [
            ("Player characters", rows([each for each in characters if not each.is_gmc])),
            ("GM characters", rows(shown)),
        ],
        "many_gmcs": many,
        "extras": list(zip(scenes, extras, strict=True)) if any(extras) else [],
    }


def _column(outlook: Outlook, scene: Scene) -> Column:
    coming = [s for s in outlook.scenes if s.session_id == scene.session_id and not s.started]
    number = outlook.numbers[scene.pk]
    if scene not in coming:
        return Column(scene, number)
    place = coming.index(scene)
    following = [str(each.pk) for each in coming[place + 1 : place + 3]]
    earlier = str(coming[place - 1].pk) if place else None
    later = [*following, ""][1] if following else None
    return Column(scene, number, earlier, later, [*following, ""][0])


def _cell(outlook: Outlook, scene: Scene, appearance: Appearance | None) -> Cell:
    if appearance is None:
        return Cell(scene)
    plan, sheet = appearance.plan, appearance.character.sheet
    if appearance.is_void:
        return Cell(scene, appearance, note=str(sheet.fate))
    if appearance.entered:
        note = "left" if scene.is_open and not appearance.present else ""
        return Cell(scene, appearance, appearance.visit.left_as or sheet.mood, note)
    if appearance.character.is_gmc:
        return Cell(scene, appearance, plan.mood or Mood.BOLD, "pinned" if plan.pinned else "")
    prospect = outlook.prospects[appearance.pk]
    if plan.forced or prospect.bound:
        return Cell(scene, appearance, plan.mood if plan.forced else prospect.bound, "forced")
    if plan.mood:
        lost = bool(prospect.why_not(plan.mood))
        return Cell(scene, appearance, plan.mood, "out of reach" if lost else "suggested", lost)
    known = len(prospect.origins) == 1
    return Cell(scene, appearance, note=either(prospect.options) if known else "in scene")


def _appearance_panel(outlook: Outlook, scene: Scene, appearance: Appearance) -> dict[str, Any]:
    plan = appearance.plan
    panel: dict[str, Any] = {
        "appearance": appearance,
        "side": plan.side or Side.usual(appearance.character.sheet),
        "cell": (cell := _cell(outlook, scene, appearance)),
        "every_mood": [Option(mood, mood is cell.mood) for mood in Mood],
    }
    if appearance.character.is_gmc:
        forbidden = {} if plan.bystander else outlook.forbidden_profiles(appearance)
        return panel | {
            "profiles": [
                Option(each, each is plan.profile, forbidden.get(each, "")) for each in Profile
            ],
            "rules": [(rule, rule in plan.waived) for rule in Rule],
        }
    if appearance.entered:
        return panel | {"moods": choices.own_moods(appearance), "all_moods": list(Mood)}
    prospect = outlook.prospects[appearance.pk]
    chosen = None if plan.forced else plan.mood
    return panel | {"moods": [Option(m, m is chosen, prospect.why_not(m)) for m in Mood]}
