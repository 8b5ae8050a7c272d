"""A player's Play page, which follows one of her characters."""

from typing import Any

from campaigns import log
from campaigns.models import Seat
from characters.models import Character
from characters.sixten.cards import Card
from characters.sixten.sheets import summary
from encounters.sixten.board import last_round
from encounters.sixten.panels import panel
from play.stage import Stage
from scenes.sixten import choices

LOG_LINES = 5


def view(seat: Seat, chosen: int | None) -> tuple[str, dict[str, Any]]:
    campaign, stage = seat.campaign, Stage.of(seat.campaign)
    pcs = campaign.once(
        "pcs",
        lambda: list(
            Character.objects.filter(campaign=campaign, is_gmc=False).select_related("seat")
        ),
    )
    own = [pc for pc in pcs if pc.seat_id == seat.pk]
    if not own:
        free = [
            (Card.of(pc.pk, pc.name, pc.sheet, False), summary(pc.sheet))
            for pc in pcs
            if not pc.player
        ]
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
        "card": Card.of(pc.pk, pc.name, pc.sheet, for_gm=False),
        "own": [(each.pk, each.name, stage.is_waiting_for(each.pk)) for each in own],
    }
    if appearance := stage.present.get(pc.pk):
        scene = stage.scenes[appearance.scene_id]
        context |= {
            "title": scene.title,
            "appearance": appearance.pk,
            "may_pick": appearance.visit.may_pick,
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
    return "player_scene", context | {"lines": log.lines(log.Reader(campaign, False), LOG_LINES)}
