"""The Scenes page: scenes across, the cast down, and a panel for what is selected."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from campaigns.access import GM
from campaigns.http import number_in
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from characters.models import Character
from rules.sixten.dealing import Rule
from rules.sixten.moods import Mood, either
from rules.sixten.profiles import Profile
from rules.sixten.scene import Side
from scenes.models import Appearance, Scene
from scenes.sixten import choices
from scenes.sixten.choices import Option
from scenes.sixten.extras import models_among
from scenes.sixten.outlook import Outlook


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
    cast = {(each.character_id, each.scene_id): each for each in outlook.appearances.values()}
    characters = list(Character.objects.filter(campaign=seat.campaign, is_extra=False))
    extras = defaultdict(list)
    for each in outlook.appearances.values():
        if each.character.is_extra:
            extras[each.scene_id].append(each)
    rows = [
        (character, [_cell(outlook, s, cast.get((character.pk, s.pk))) for s in outlook.scenes])
        for character in characters
    ]
    scene = next((each for each in outlook.scenes if each.pk == number_in(request, "scene")), None)
    context: dict[str, Any] = {
        "scenes": outlook.scenes,
        "extras": [(each, len(extras[each.pk])) for each in outlook.scenes]
        if any(extras.values())
        else [],
        "sides": list(Side),
        "groups": [
            ("Player characters", [row for row in rows if not row[0].is_gmc]),
            ("GM characters", [row for row in rows if row[0].is_gmc]),
        ],
    }
    if scene:
        context |= {"scene": scene, "number": outlook.numbers[scene.pk]}
        if appearance := cast.get((number_in(request, "who") or 0, scene.pk)):
            context |= _appearance_panel(outlook, scene, appearance)
        else:
            context |= _neighbours(outlook, scene)
            context |= {"own_extras": extras[scene.pk], "models": models_among(characters)}
    return Page("Scenes", "scenes", "scenes/grid.html", context)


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


def _neighbours(outlook: Outlook, scene: Scene) -> dict[str, Scene]:
    planned = [each for each in outlook.scenes if each.is_planned]
    if scene not in planned:
        return {}
    place = planned.index(scene)
    near = {"earlier": place - 1, "later": place + 1}
    return {name: planned[index] for name, index in near.items() if 0 <= index < len(planned)}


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
