"""The shared screen."""

from dataclasses import dataclass

from campaigns.models import Campaign
from campaigns.web.context import Region
from encounters.step.board import OrderStrip
from play.fight_screen.endings import Ending
from play.fight_screen.page import FightScreen
from play.screen_scene import RollToasts, ScreenScene
from play.step.endings import just_ended
from play.step.open_scenes import StepOpenScenes
from play.step.screen_combat import screen_combat
from play.step.screen_scene import roll_toasts, screen_scene

ROOM_IN_ORDER = 10


@dataclass(frozen=True)
class ScreenPage(Region):
    template = "play/step/screen.html"

    toasts: RollToasts
    vista: ScreenScene | None = None
    ended: Ending | None = None  # lies over the scene for a while
    fight: FightScreen | None = None
    headline: str = ""  # who is waited for
    strip: OrderStrip | None = None


def for_screen(campaign: Campaign) -> ScreenPage:
    stage = StepOpenScenes.of(campaign)
    scene = stage.watched
    toasts = roll_toasts(stage)
    board = stage.board(scene, for_gm=False) if scene else None
    if scene is None or board is None:
        return ScreenPage(toasts, screen_scene(stage), just_ended(stage, scene) if scene else None)
    return ScreenPage(
        toasts,
        fight=screen_combat(stage, scene, board),
        headline=board.headline,
        strip=board.strip(ROOM_IN_ORDER),
    )
