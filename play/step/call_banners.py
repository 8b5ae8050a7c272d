"""The banner from which a player makes a roll that the GM has called for."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.context import Panel
from play.step.models import StepRoll
from play.step.open_scenes import StepOpenScenes
from play.step.prompts import CalledRoll, called_roll


@dataclass(frozen=True)
class CallBanner(Panel):
    template = "play/step/_call_banner.html"

    call: CalledRoll
    character: int
    is_secret: bool
    is_on_play: bool  # which has the keypad's script, and shows the result
    real_dice: bool
    more: int  # calls on this PC that wait behind it


def banners(seat: Seat, section: str) -> Iterator[CallBanner]:
    """One for each PC at a time."""
    if seat.is_gm:
        return
    waiting: dict[int, list[StepRoll]] = {}
    for roll in StepOpenScenes.of(seat.campaign).calls:
        if roll.character.is_held_by(seat):
            waiting.setdefault(roll.character_id, []).append(roll)
    for roll, *later in waiting.values():
        yield CallBanner(
            call=called_roll(roll, Viewpoint(seat.campaign, is_gm=False)),
            character=roll.character_id,
            is_secret=roll.secret,
            is_on_play=section == "play",
            real_dice=seat.real_dice,
            more=len(later),
        )
