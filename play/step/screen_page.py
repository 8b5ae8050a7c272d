"""The shared screen."""

from dataclasses import dataclass

from campaigns.models import Campaign
from campaigns.web.context import Region
from encounters.step.board import Board
from encounters.step.narration import NarratedEvent
from play.open_scenes import PublicScene
from play.step.open_scenes import StepOpenScenes


@dataclass(frozen=True)
class ScreenPage(Region):
    template = "play/step/screen.html"

    told: list[NarratedEvent]  # the latest rolls
    public_scene: PublicScene | None = None  # None between scenes
    board: Board | None = None  # during a combat
    paused: bool = False


def for_screen(campaign: Campaign) -> ScreenPage:
    open_scenes = StepOpenScenes.of(campaign)
    scene = open_scenes.watched
    told = open_scenes.rolls(scene, for_gm=False)
    if scene is None:
        return ScreenPage(told)
    return ScreenPage(
        told=told,
        public_scene=open_scenes.interlude(scene),
        board=open_scenes.board(scene, for_gm=False),
        paused=scene.pk in open_scenes.paused,
    )
