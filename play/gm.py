"""The GM's Play page: between scenes, in a scene, and in an encounter."""

from typing import Any

from django.db.models import Q, QuerySet

from campaigns import log
from campaigns.models import Campaign, FoeHealth, Role, Seat
from characters.models import Character
from characters.sixten import sheet_forms
from characters.sixten.cards import Card
from encounters.sixten import consequence_views, panels, prompts
from encounters.sixten.battle import Battle
from notes.links import Index
from play.stage import Stage
from rules.sixten.fight import moving, overrides
from rules.sixten.fight.overrides import Footing
from rules.sixten.fight.uses import CLOSE
from rules.sixten.moods import Mood
from rules.sixten.scene import Side
from rules.sixten.sheet import Gmc
from rules.sixten.skills import Stat
from rules.sixten.thresholds import Threshold
from rules.wording import listed
from scenes.models import Absence, Appearance, GameSession, Scene, Status
from scenes.pages import script
from scenes.sixten import choices
from scenes.sixten.extras import models_among

LOG_LINES = 12
COMING_SCENES = 8
COMING_ENTRIES = 5
CONSEQUENCES = 2  # at a time

TRAITS = (Stat.ACTION, Stat.INTUITION, Stat.COMPOSURE)
CHOICES = {
    "every_mood": list(Mood),
    "sides": list(Side),
    "footings": list(Footing),
    "every_threshold": list(Threshold),
    "health_options": FoeHealth.choices,
    "options": sheet_forms,
}


def view(seat: Seat, acting_for: int | None) -> tuple[str, dict[str, Any]]:
    campaign, stage = seat.campaign, Stage.of(seat.campaign)
    scene, reader = stage.watched, log.Reader(campaign, is_gm=True)
    waiting = consequence_views.waiting_for(seat)
    context: dict[str, Any] = {
        "scene": scene,
        "open_scenes": list(stage.scenes.values()),
        "rolls": stage.rolls(scene, for_gm=True),
        "real_dice": seat.real_dice,
        "lines": log.lines(reader, LOG_LINES),
        "due": [consequence_views.due(row, reader) for row in waiting[:CONSEQUENCES]],
        "all_due": [row.pk for row in waiting],
    } | CHOICES
    characters = Character.objects.filter(campaign=campaign)
    battle = stage.battles.get(scene.pk) if scene else None
    context |= {} if battle else _evening(campaign)
    if scene is None:
        return "gm_between", context | {
            "has_players": Seat.objects.filter(campaign=campaign, role=Role.PLAYER).exists(),
            "has_pcs": characters.filter(is_gmc=False).exists(),
            "has_gmcs": characters.filter(is_gmc=True).exists(),
        }
    context |= _wings(stage, scene, characters) | script(scene, Index(seat))
    if battle is None:
        cast = sorted(stage.casts[scene.pk], key=lambda each: not each.character.is_gmc)
        rows = [_row(each, reader) for each in cast]
        return "gm_scene", context | {"rows": rows, "paused": stage.paused.get(scene.pk)}
    return "gm_battle", context | _battle(stage, scene, battle, acting_for, reader)


def _evening(campaign: Campaign) -> dict[str, Any]:
    """The game session, who is missing from it, and the scenes that could come next."""
    absent = set(Absence.current(campaign).values_list("character", flat=True))
    planned = Scene.objects.filter(campaign=campaign, status=Status.PLANNED)
    return {
        "session": GameSession.current(campaign),
        "coming": planned.select_related("session")[:COMING_SCENES],
        "attendance": [(pc, pc.pk in absent) for pc in Character.party(campaign)],
    }


def _wings(stage: Stage, scene: Scene, characters: QuerySet[Character]) -> dict[str, Any]:
    """Who could come in. A new PC is offered, and so is one who takes a dead PC's place."""
    ever_cast = set(Appearance.objects.filter(scene=scene).values_list("character", flat=True))
    roster = list(characters.filter(Q(is_extra=False) | Q(pk__in=ever_cast)))
    bereft = {pc.seat_id for pc in roster if pc.pk in ever_cast and pc.sheet.fate} - {None}
    away = set(Absence.current(stage.campaign).values_list("character", flat=True))
    where = {pk: stage.scenes[each.scene_id] for pk, each in stage.present.items()}
    others = [each for each in roster if where.get(each.pk) != scene and not each.sheet.fate]
    idle = (pc for pc in others if not (pc.is_gmc or pc.pk in {*ever_cast, *where, *away}))
    return {
        "absent": [{"id": c.pk, "name": c.name, "where": where.get(c.pk)} for c in others],
        "newcomers": [pc for pc in idle if not pc.met or pc.seat_id in bereft],
        "models": models_among(each for each in roster if not each.is_extra),
    }


def _row(appearance: Appearance, reader: log.Reader) -> dict[str, Any]:
    character, profile = appearance.character, appearance.plan.profile
    row: dict[str, Any] = {
        "card": Card.of(character, reader),
        "appearance": appearance,
        "side": appearance.plan.side or Side.usual(character.sheet),
        "conditions": [(each, sheet_forms.named(each)) for each in character.sheet.conditions],
    }
    if isinstance(character.sheet, Gmc):
        coming = profile.pull(appearance.visit.place, COMING_ENTRIES) if profile else ()
        traits = [(stat, character.sheet.stats[stat]) for stat in TRAITS]
        return row | {
            "traits": traits,
            "flaws": character.sheet.flaws,
            "coming": coming,
            "situation": character.sheet.situational_flaw,
        }
    return row | {"moods": choices.own_moods(appearance)}


def _battle(
    stage: Stage, scene: Scene, battle: Battle, acting_for: int | None, reader: log.Reader
) -> dict[str, Any]:
    fight, board = battle.fight, stage.board(scene, for_gm=True)
    assert board
    rows = [
        {
            "member": member,
            "appearance": (appearance := battle.appearances[member.card.id]),
            "outlook": panels.outlook(battle, fight[member.card.id], reader),
            "player": appearance.character.player,
        }
        for member in board.members
    ]
    late = battle.uncounted if battle.counting else []
    context = {
        "board": board,
        "r": battle.round.pk,
        "encounter": battle.round.encounter_id,
        "rows": rows,
        "beat": fight.next_beat[0].set if fight.next_beat else None,
        "closing": bool(fight.next_beat) and fight.next_beat[0].set == CLOSE,
        "prompts": prompts.for_gm(fight, reader),
        "latecomers": listed(reader.character(fighter.id) for fighter in late),
        "verdict": prompts.verdict(fight, reader),
        "decided": fight.decided or moving.has_escaped(fight),
        "caught": moving.is_caught(fight),
        "gap": (moving.gap(fight) or 0) // moving.YARD,
    }
    if (fighter := fight.get(acting_for)) and fighter.present:
        context["selected"] = _row(battle.appearances[fighter.id], reader) | {
            "hand": panels.panel(battle, fighter, reader),
            "figures": overrides.figures(fighter).items(),
            "footing": Footing.of(fighter.stance.travel),
        }
    return context
