"""A player's Play page, which follows one of her characters."""

from typing import Any

from django.http import HttpRequest

from campaigns.history import viewpoint
from campaigns.models import Seat
from campaigns.web.context import variables
from campaigns.web.responses import number_in
from characters.sixten import sheets
from encounters.sixten import open_consequences, prompts
from encounters.sixten.board import last_round
from encounters.sixten.panels import panel
from play import player_page
from play.sixten.open_scenes import SixTenOpenScenes
from rules.sixten import pools
from rules.sixten.sheet import Pc
from rules.sixten.skills import RollSpec
from rules.sixten.tasks import catalog
from scenes.sixten import choices


def view(request: HttpRequest, seat: Seat) -> tuple[str, dict[str, Any]]:
    stage, reader = (
        SixTenOpenScenes.of(seat.campaign),
        viewpoint.Viewpoint(seat.campaign, is_gm=False),
    )
    due = [open_consequences.describe(row, reader) for row in open_consequences.waiting_for(seat)]
    pc, context = follow(seat, stage, number_in(request, "as"))
    context["due"] = sorted(due, key=lambda each: bool(each.picked))[:1]
    if pc is None:
        return "sixten/newcomer", context
    if appearance := stage.present.get(pc.pk):
        scene, visit = stage.scenes[appearance.scene_id], appearance.sixten_visit
        context |= {
            "may_pick": visit.may_pick,
            "picked": visit.picked,
            "moods": choices.own_moods(appearance),
            "suggested": choices.suggested_mood(appearance),
            "paused": scene.pk in stage.paused,
            "news": stage.news(scene),
        }
        if battle := stage.battles.get(scene.pk):
            board = stage.board(scene, for_gm=False)
            assert board
            member = next((each for each in board.members if each.card.id == pc.pk), None)
            context |= {"board": board, "round_id": battle.round.pk, "member": member}
            if not battle.counting:
                context["last_round"] = last_round(battle, pc.pk, reader)
            context["hand"] = panel(battle, battle.fight[pc.pk], reader)
            context["prompts"] = prompts.for_player(battle.fight, pc.pk, reader)
            return "sixten/player_battle", context
    assert isinstance(pc.sixten, Pc)
    return "sixten/player_scene", context | _rolls(pc.sixten) | {"lines": player_page.lately(seat)}


def _rolls(sheet: Pc) -> dict[str, Any]:
    tasks = catalog.by_skill(sheet)
    return {
        "sheet": sheet,
        "conditions": sheets.conditions(sheet),
        "rolls": [(s, pools.pool(sheet, RollSpec(s)), each) for s, each in tasks.items() if each],
        "untrained": [task for task in catalog.LISTED if not catalog.roll_spec_for(sheet, task)],
    }


def follow(seat: Seat, stage: Any, chosen: int | None) -> tuple[Any, dict[str, Any]]:
    """STOPGAP: remove."""
    pc = player_page.followed_pc(seat, stage, chosen)
    if pc is None:
        return None, variables(player_page.newcomer_page(seat, stage))
    return pc, variables(player_page.player_context(seat, stage, pc))
