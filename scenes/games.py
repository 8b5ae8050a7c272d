"""What each game makes of a scene. Only System 6-10 has moods, and profiles to deal."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from campaigns.history.transaction import CampaignTransaction
from campaigns.models import Campaign, Game
from scenes.models import Appearance
from scenes.scene_grid import SceneGrid
from scenes.sixten import dealer, events, scene_hooks, stat_blocks
from scenes.sixten.dealer import Remedies
from scenes.sixten.profile_grid import ProfileGrid
from scenes.step import scene_hooks as step_scene_hooks
from scenes.step import stat_blocks as step_stat_blocks


@dataclass(frozen=True)
class Course:
    enter: Callable[[CampaignTransaction, Appearance], events.MoodArrival]
    leave: Callable[[CampaignTransaction, Appearance], None]
    see_out: Callable[[CampaignTransaction, Appearance], events.MoodRecovery | None]
    recheck: Callable[[CampaignTransaction, Remedies], object]
    overview: type[SceneGrid]
    block: Callable[[Appearance, Campaign], dict[str, Any]]  # a GMC on paper


COURSES = {
    Game.SIXTEN: Course(
        scene_hooks.enter,
        scene_hooks.leave,
        scene_hooks.leave_at_end,
        dealer.recheck,
        ProfileGrid,
        stat_blocks.block,
    ),
    Game.STEP: Course(
        step_scene_hooks.enter,
        step_scene_hooks.leave,
        step_scene_hooks.leave_at_end,
        lambda transaction, remedies: None,
        SceneGrid,
        step_stat_blocks.block,
    ),
}


def of(campaign: Campaign) -> Course:
    return COURSES[Game(campaign.game)]


def recheck(transaction: CampaignTransaction, remedies: Remedies = ()) -> None:
    """After any change to the plan."""
    of(transaction.campaign).recheck(transaction, remedies)
