"""What the GM's Play page has in either game."""

from typing import Any

from django.http import HttpRequest

from campaigns.history import log, viewpoint
from campaigns.models import Campaign, FoeHealth, Seat
from campaigns.search_text import SearchQuery
from characters.models import Character
from characters.shortlist import shortlist
from notes.links import LinkIndex
from play import first_steps
from play.open_scenes import OpenScenes
from rules.sides import Side
from scenes.actions.extras import extra_choices
from scenes.models import Absence, Appearance, GameSession, Scene, Status
from scenes.script import script

COMING_SCENES = 8


def frame(request: HttpRequest, seat: Seat, stage: OpenScenes, fighting: bool) -> dict[str, Any]:
    campaign, scene = seat.campaign, stage.watched
    context = {
        "scene": scene,
        "open_scenes": list(stage.scenes.values()),
        "real_dice": seat.real_dice,
        "lines": log.newest_lines(viewpoint.Viewpoint(campaign, is_gm=True)),
        "sides": list(Side),
        "health_options": FoeHealth.choices,
    } | ({} if fighting else _evening(campaign))
    if scene:
        wings = _wings(stage, scene, SearchQuery(request.GET.get("q", "")))
        return context | wings | script(scene, LinkIndex(seat))
    steps = first_steps.steps(campaign)
    return context | {"steps": steps, "next_step": first_steps.following(steps)}


def cast_of(stage: OpenScenes, scene: Scene) -> list[Appearance]:
    """Her own GMCs first."""
    return sorted(stage.casts[scene.pk], key=lambda each: not each.character.is_gmc)


def _evening(campaign: Campaign) -> dict[str, Any]:
    """The game session, who is missing from it, and the scenes that could come next."""
    absent = set(Absence.current(campaign).values_list("character", flat=True))
    planned = Scene.objects.filter(campaign=campaign, status=Status.PLANNED)
    return {
        "session": GameSession.current(campaign),
        "coming": planned.select_related("session")[:COMING_SCENES],
        "attendance": [(pc, pc.pk in absent) for pc in Character.party(campaign)],
    }


def _wings(stage: OpenScenes, scene: Scene, query: SearchQuery) -> dict[str, Any]:
    """Who could come in. A new PC is offered, and so is one who takes a dead PC's place."""
    cast = {each.character_id: each.character for each in stage.ever_cast[scene.pk]}
    cast = {pk: each for pk, each in cast.items() if not each.deleted_at}
    where = {pk: stage.scenes[each.scene_id] for pk, each in stage.present.items()}
    listed = shortlist(stage.campaign.pk, query)
    in_play = (each.character for each in stage.present.values() if not each.character.is_extra)
    roster = {each.pk: each for each in (*stage.pcs, *in_play, *listed.gmcs)} | cast
    others = [
        each for each in roster.values() if where.get(each.pk) != scene and not each.sheet.fate
    ]
    if query:
        others = [each for each in others if query.matches_name(each.name)]
    bereft = {each.seat_id for each in cast.values() if each.sheet.fate} - {None}
    idle = (pc for pc in stage.pcs if not (pc.sheet.fate or pc.pk in cast or pc.pk in where))
    newcomers = [pc for pc in idle if not pc.met or pc.seat_id in bereft]
    away = Absence.current(stage.campaign).values_list("character", flat=True) if newcomers else ()
    return {
        "absent": [(each.pk, each.name, str(where.get(each.pk, ""))) for each in others],
        "newcomers": [pc for pc in newcomers if pc.pk not in away],
        "models": extra_choices(stage.campaign, listed.gmcs),
        "many_gmcs": listed.is_partial,
        "searched_for": query.text,
    }
