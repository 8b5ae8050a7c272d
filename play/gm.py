"""What the GM's Play page has in either game."""

from typing import Any

from django.db.models import Q

from campaigns import log
from campaigns.models import Campaign, FoeHealth, Role, Seat
from characters.models import Character
from notes.links import Index
from play.stage import Stage
from rules.sides import Side
from scenes.extras import models_among
from scenes.models import Absence, Appearance, GameSession, Scene, Status
from scenes.pages import script

LOG_LINES = 12
COMING_SCENES = 8


def frame(seat: Seat, stage: Stage, fighting: bool) -> dict[str, Any]:
    campaign, scene = seat.campaign, stage.watched
    context = {
        "scene": scene,
        "open_scenes": list(stage.scenes.values()),
        "real_dice": seat.real_dice,
        "lines": log.lines(log.Reader(campaign, is_gm=True), LOG_LINES),
        "sides": list(Side),
        "health_options": FoeHealth.choices,
    } | ({} if fighting else _evening(campaign))
    if scene:
        return context | _wings(stage, scene) | script(scene, Index(seat))
    characters = Character.objects.filter(campaign=campaign)
    return context | {
        "has_players": Seat.objects.filter(campaign=campaign, role=Role.PLAYER).exists(),
        "has_pcs": characters.filter(is_gmc=False).exists(),
        "has_gmcs": characters.filter(is_gmc=True).exists(),
    }


def cast_of(stage: Stage, scene: Scene) -> list[Appearance]:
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


def _wings(stage: Stage, scene: Scene) -> dict[str, Any]:
    """Who could come in. A new PC is offered, and so is one who takes a dead PC's place."""
    ever_cast = set(Appearance.objects.filter(scene=scene).values_list("character", flat=True))
    characters = Character.objects.filter(campaign=stage.campaign)
    roster = list(characters.filter(Q(is_extra=False) | Q(pk__in=ever_cast)))
    bereft = {pc.seat_id for pc in roster if pc.pk in ever_cast and pc.sheet.fate} - {None}
    away = set(Absence.current(stage.campaign).values_list("character", flat=True))
    where = {pk: stage.scenes[each.scene_id] for pk, each in stage.present.items()}
    others = [each for each in roster if where.get(each.pk) != scene and not each.sheet.fate]
    idle = (pc for pc in others if not (pc.is_gmc or pc.pk in {*ever_cast, *where, *away}))
    return {
        "absent": [{"id": c.pk, "name": c.name, "where": where.get(c.pk)} for c in others],
        "newcomers": [pc for pc in idle if not pc.met or pc.seat_id in bereft],
        "models": models_among(stage.campaign, (each for each in roster if not each.is_extra)),
    }
