"""A player's Play page, which follows one of her characters."""

from typing import Any

from campaigns import log
from campaigns.models import Seat
from characters.models import Character
from characters.sixten import sheets
from characters.sixten.cards import Card
from encounters.sixten.board import last_round
from encounters.sixten.panels import panel
from play.stage import Stage
from rules.sixten import pools
from rules.sixten.sheet import Pc
from rules.sixten.skills import Trial
from rules.sixten.tasks import catalog
from scenes.sixten import choices

LOG_LINES = 5


def view(seat: Seat, chosen: int | None) -> tuple[str, dict[str, Any]]:
    campaign, stage = seat.campaign, Stage.of(seat.campaign)
    party = Character.objects.filter(campaign=campaign, is_gmc=False)
    pcs = campaign.once("pcs", lambda: list(party.select_related("seat", "lent_to")))
    own = [pc for pc in pcs if pc.is_held_by(seat)]
    if not own:
        free = [(Card.of(pc, False), sheets.summary(pc.sheet)) for pc in pcs if not pc.player]
        return "newcomer", {"player": seat.name, "free": free}

    # With several, the page turns to whichever the table is waiting for.
    pc = min(
        own,
        key=lambda pc: (
            pc.pk != chosen,
            not stage.is_waiting_for(pc.pk),
            pc.pk not in stage.present,
        ),
    )
    context: dict[str, Any] = {
        "card": Card.of(pc, for_gm=False),
        "own": [(each.pk, each.name, stage.is_waiting_for(each.pk)) for each in own],
        "real_dice": seat.real_dice,
    }
    if appearance := stage.present.get(pc.pk):
        scene, visit = stage.scenes[appearance.scene_id], appearance.visit
        context |= {
            "title": scene.title,
            "appearance": appearance.pk,
            "may_pick": visit.may_pick,
            "picked": visit.picked,
            "moods": choices.own_moods(appearance),
            "suggested": choices.suggested_mood(appearance),
            "cards": stage.cards(scene, for_gm=False),
        }
        if battle := stage.battles.get(scene.pk):
            board = stage.board(scene, for_gm=False)
            assert board
            member = next((each for each in board.members if each.card.id == pc.pk), None)
            context |= {"board": board, "r": battle.round.pk, "member": member}
            if not battle.counting:
                context["last_round"] = last_round(battle, pc.pk)
            if pc.pk in battle.appearances:
                context["hand"] = panel(battle, battle.fight[pc.pk], for_gm=False)
            return "player_battle", context
    assert isinstance(pc.sheet, Pc)
    lines = log.lines(log.Reader(campaign, is_gm=False), LOG_LINES)
    return "player_scene", context | _rolls(pc.sheet) | {"lines": lines}


def _rolls(sheet: Pc) -> dict[str, Any]:
    tasks = catalog.by_skill(sheet)
    return {
        "sheet": sheet,
        "conditions": sheets.conditions(sheet),
        "rolls": [(s, pools.pool(sheet, Trial(s)), each) for s, each in tasks.items() if each],
        "untrained": [task for task in catalog.LISTED if not catalog.trial_for(sheet, task)],
    }
