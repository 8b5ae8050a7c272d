"""What each game makes of a scene. Only System 6-10 has moods, and profiles to deal."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from campaigns.door import Door
from campaigns.models import Campaign, Game
from scenes import records
from scenes.models import Appearance
from scenes.overview import Overview
from scenes.sixten import blocks, dealer, passage
from scenes.sixten.dealer import Remedies
from scenes.sixten.outlook import Outlook
from scenes.step import blocks as step_blocks
from scenes.step import passage as step_passage


@dataclass(frozen=True)
class Course:
    enter: Callable[[Door, Appearance], records.Arrival]
    leave: Callable[[Door, Appearance], None]
    see_out: Callable[[Door, Appearance], records.Recovery | None]
    recheck: Callable[[Door, Remedies], object]
    overview: type[Overview]
    block: Callable[[Appearance, Campaign], dict[str, Any]]  # a GMC on paper


COURSES = {
    Game.SIXTEN: Course(
        passage.enter, passage.leave, passage.see_out, dealer.recheck, Outlook, blocks.block
    ),
    Game.STEP: Course(
        step_passage.enter,
        step_passage.leave,
        step_passage.see_out,
        lambda door, remedies: None,
        Overview,
        step_blocks.block,
    ),
}


def of(campaign: Campaign) -> Course:
    return COURSES[Game(campaign.game)]


def recheck(door: Door, remedies: Remedies = ()) -> None:
    """After any change to the plan."""
    of(door.campaign).recheck(door, remedies)
