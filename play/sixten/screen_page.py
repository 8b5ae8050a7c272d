"""The shared screen, which follows the scene that the GM is watching."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.models import Campaign
from campaigns.web.context import Region
from encounters.sixten.board import Board
from play.open_scenes import PublicScene
from play.sixten import repairables
from play.sixten.models import SharedThing
from play.sixten.open_scenes import SixTenOpenScenes
from play.sixten.recent_rolls import RecentRoll


@dataclass(frozen=True)
class ScreenPage(Region):
    template = "play/sixten/screen.html"

    rolls: list[RecentRoll]
    watched: PublicScene | None = None
    board: Board | None = None
    paused: bool = False
    news: Sequence[str] = ()
    things: Sequence[SharedThing] = ()


def view(campaign: Campaign) -> ScreenPage:
    stage = SixTenOpenScenes.of(campaign)
    scene = stage.watched
    rolls = stage.rolls(scene, for_gm=False)
    if scene is None:
        return ScreenPage(rolls, things=repairables.shown(campaign))
    return ScreenPage(
        rolls=rolls,
        watched=stage.interlude(scene),
        board=stage.board(scene, for_gm=False),
        paused=scene.pk in stage.paused,
        news=stage.news(scene),
        things=() if scene.pk in stage.battles else repairables.shown(campaign),
    )
