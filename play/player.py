"""A player's Play page, which follows one of her characters."""

from typing import Any

from campaigns import log
from campaigns.models import Seat
from characters.models import Character
from characters.sixten import sheets
from characters.sixten.cards import Card
from encounters.sixten import consequence_views, prompts
from encounters.sixten.board import last_round
from encounters.sixten.panels import panel
from play.stage import Stage
from rules.sixten import pools
from rules.sixten.sheet import Pc
from rules.sixten.skills import Trial
from rules.sixten.tasks import catalog
from scenes.models import Absence
from scenes.sixten import choices

LOG_LINES = 5


def view(seat: Seat, chosen: int | None) -> tuple[str, dict[str, Any]]:
    campaign, stage = seat.campaign, Stage.of(seat.campaign)
    party = Character.objects.filter(campaign=campaign, is_gmc=False)
    pcs = campaign.once("pcs", lambda: list(party.select_related("seat", "lent_to")))
    reader, living = log.Reader(campaign, is_gm=False), [pc for pc in pcs if not pc.sheet.fate]
    own = [pc for pc in living if pc.is_held_by(seat)]
    due = [consequence_views.due(row, reader) for row in consequence_views.waiting_for(seat)]
    if not own:
        free = [(Card.of(pc, reader), sheets.summary(pc.sheet)) for pc in living if not pc.player]
        lost = [Card.of(pc, reader) for pc in pcs if pc.is_held_by(seat)]
        return "newcomer", {"player": seat.name, "free": free, "lost": lost[-1:], "due": due[:1]}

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
        "card": Card.of(pc, reader),
        "due": sorted(due, key=lambda each: bool(each.picked))[:1],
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
            "cards": stage.cards(scene),
            "picture": scene.picture_url,
            "paused": scene.pk in stage.paused,
            "news": stage.news(scene),
        }
        if battle := stage.battles.get(scene.pk):
            board = stage.board(scene, for_gm=False)
            assert board
            member = next((each for each in board.members if each.card.id == pc.pk), None)
            context |= {"board": board, "r": battle.round.pk, "member": member}
            if not battle.counting:
                context["last_round"] = last_round(battle, pc.pk, reader)
            context["hand"] = panel(battle, battle.fight[pc.pk], reader)
            context["prompts"] = prompts.for_player(battle.fight, pc.pk, reader)
            return "player_battle", context
    elif stage.scenes:
        away = Absence.current(campaign).filter(character=pc).exists()
        context["title"] = "Marked absent tonight" if away else "Not in this scene"
    assert isinstance(pc.sheet, Pc)
    lines = log.lines(reader, LOG_LINES)
    return "player_scene", context | _rolls(pc.sheet) | {"lines": lines}


def _rolls(sheet: Pc) -> dict[str, Any]:
    tasks = catalog.by_skill(sheet)
    return {
        "sheet": sheet,
        "conditions": sheets.conditions(sheet),
        "rolls": [(s, pools.pool(sheet, Trial(s)), each) for s, each in tasks.items() if each],
        "untrained": [task for task in catalog.LISTED if not catalog.trial_for(sheet, task)],
    }
