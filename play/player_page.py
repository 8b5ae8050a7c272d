"""What a player's Play page has in either game: it follows one of her characters."""

from typing import Any

from campaigns.history import log, viewpoint
from campaigns.models import Seat
from characters.game import sheets_of
from characters.models import Character
from play.open_scenes import OpenScenes
from scenes.models import Absence


def follow(
    seat: Seat, stage: OpenScenes, chosen: int | None
) -> tuple[Character | None, dict[str, Any]]:
    """With none, what a newcomer is offered."""
    campaign, ways = seat.campaign, sheets_of(seat.campaign)
    pcs = stage.pcs
    reader, living = (
        viewpoint.Viewpoint(campaign, is_gm=False),
        [pc for pc in pcs if not pc.sheet.fate],
    )
    own = [pc for pc in living if pc.is_held_by(seat)]
    if not own:
        free = [(ways.card(pc, reader), ways.summary(pc.sheet)) for pc in living if not pc.player]
        lost = [ways.card(pc, reader) for pc in pcs if pc.is_held_by(seat)]
        return None, {"player": seat.name, "free": free, "lost": lost[-1:]}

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
        "card": ways.card(pc, reader),
        "own": [(each.pk, each.name, stage.is_waiting_for(each.pk)) for each in own],
        "real_dice": seat.real_dice,
    }
    if appearance := stage.present.get(pc.pk):
        context |= stage.interlude(stage.scenes[appearance.scene_id]) | {
            "appearance": appearance.pk
        }
    elif stage.scenes:
        away = Absence.current(campaign).filter(character=pc).exists()
        context["title"] = "Marked absent tonight" if away else "Not in this scene"
    return pc, context


def lately(seat: Seat) -> list[log.LogLine]:
    return log.newest_lines(viewpoint.Viewpoint(seat.campaign, is_gm=False))
