"""The GM's Play page: between scenes, in a scene, and in an encounter."""

from typing import Any

from django.http import HttpRequest

from campaigns.history import viewpoint
from campaigns.models import Seat
from campaigns.web.context import variables
from campaigns.web.responses import number_in
from characters.sixten import sheet_forms
from characters.sixten.cards import Card
from encounters.sixten import open_consequences, panels, prompts
from encounters.sixten.round_store import RoundStore
from play import gm_page
from play.sixten.open_scenes import SixTenOpenScenes
from rules.sixten.fight import movement, overrides
from rules.sixten.fight.overrides import Footing
from rules.sixten.fight.uses import CLOSE
from rules.sixten.moods import Mood
from rules.sixten.sheet import Gmc
from rules.sixten.skills import Stat
from rules.sixten.thresholds import Threshold
from rules.wording import listed
from scenes.models import Appearance, Scene
from scenes.sixten import choices

COMING_ENTRIES = 5
CONSEQUENCES = 2  # at a time

TRAITS = (Stat.ACTION, Stat.INTUITION, Stat.COMPOSURE)
CHOICES = {
    "every_mood": list(Mood),
    "footings": list(Footing),
    "every_threshold": list(Threshold),
    "options": sheet_forms,
}


def view(request: HttpRequest, seat: Seat) -> tuple[str, dict[str, Any]]:
    campaign, stage = seat.campaign, SixTenOpenScenes.of(seat.campaign)
    scene, reader = stage.watched, viewpoint.Viewpoint(campaign, is_gm=True)
    waiting = open_consequences.waiting_for(seat)
    battle = stage.battles.get(scene.pk) if scene else None
    context = variables(gm_page.frame(request, seat, stage, fighting=bool(battle))) | CHOICES
    context |= {
        "rolls": stage.rolls(scene, for_gm=True),
        "due": [open_consequences.describe(row, reader) for row in waiting[:CONSEQUENCES]],
        "all_due": [row.pk for row in waiting],
    }
    if scene is None:
        return "sixten/gm_between", context
    if battle is None:
        rows = [_row(each, reader) for each in gm_page.cast_of(stage, scene)]
        return "sixten/gm_scene", context | {"rows": rows, "paused": stage.paused.get(scene.pk)}
    return "sixten/gm_battle", context | _battle(
        stage, scene, battle, number_in(request, "as"), reader
    )


def _row(appearance: Appearance, reader: viewpoint.Viewpoint) -> dict[str, Any]:
    character, profile = appearance.character, appearance.sixten_plan.profile
    row: dict[str, Any] = {
        "card": Card.of(character, reader),
        "appearance": appearance,
        "side": appearance.side,
        "conditions": [(each, sheet_forms.named(each)) for each in character.sixten.conditions],
    }
    if isinstance(character.sixten, Gmc):
        coming = profile.pull(appearance.sixten_visit.place, COMING_ENTRIES) if profile else ()
        traits = [(stat, character.sixten.stats[stat]) for stat in TRAITS]
        return row | {
            "traits": traits,
            "flaws": character.sixten.flaws,
            "coming": coming,
            "situation": character.sixten.situational_flaw,
        }
    return row | {"moods": choices.own_moods(appearance)}


def _mask(appearance: Appearance) -> dict[str, Any]:
    """As plain data, which a template can remember."""
    names = ("pk", "entered", "is_masked", "hidden", "alias")
    return {name: getattr(appearance, name) for name in names} | {
        "character": appearance.character.name
    }


def _battle(
    stage: SixTenOpenScenes,
    scene: Scene,
    battle: RoundStore,
    acting_for: int | None,
    reader: viewpoint.Viewpoint,
) -> dict[str, Any]:
    fight, board = battle.fight, stage.board(scene, for_gm=True)
    assert board
    rows = [
        {
            "member": member,
            "mask": _mask(appearance := battle.appearances[member.card.id]),
            "outlook": panels.plan_summary(battle, fight[member.card.id], reader),
            "player": str(appearance.character.player or ""),
            "selected": member.card.id == acting_for,
        }
        for member in board.members
    ]
    late = battle.uncounted if battle.counting else []
    context = {
        "board": board,
        "round_id": battle.round.pk,
        "encounter": battle.round.encounter_id,
        "rows": rows,
        "beat": fight.next_beat[0].set if fight.next_beat else None,
        "closing": bool(fight.next_beat) and fight.next_beat[0].set == CLOSE,
        "prompts": prompts.for_gm(fight, reader),
        "latecomers": listed(reader.character(fighter.id) for fighter in late),
        "verdict": prompts.verdict(fight, reader),
        "decided": fight.decided or movement.has_escaped(fight),
        "caught": movement.is_caught(fight),
        "gap": (movement.gap(fight) or 0) // movement.YARD,
    }
    if (fighter := fight.get(acting_for)) and fighter.present:
        context["selected"] = _row(battle.appearances[fighter.id], reader) | {
            "hand": panels.panel(battle, fighter, reader),
            "figures": overrides.figures(fighter).items(),
            "footing": Footing.of(fighter.stance.travel),
        }
    return context
