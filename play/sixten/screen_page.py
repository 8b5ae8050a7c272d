"""The shared screen, which follows the scene that the GM is watching."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.models import Campaign
from campaigns.web.context import Region
from encounters.sixten.board import Gap
from play.fight_screen.endings import Ending
from play.fight_screen.page import FightScreen
from play.screen_scene import RollToasts, ScreenScene
from play.sixten import endings
from play.sixten.open_scenes import SixTenOpenScenes
from play.sixten.screen_count import Count, count_of
from play.sixten.screen_fight import face_of, next_up, screen_fight
from play.sixten.screen_scene import roll_toasts, screen_scene


@dataclass(frozen=True)
class ScreenPage(Region):
    template = "play/sixten/screen.html"

    toasts: RollToasts
    vista: ScreenScene | None = None
    ended: Ending | None = None  # lies over the scene for a while
    fight: FightScreen | None = None
    count: Count | None = None
    gaps: Sequence[Gap] = ()
    next_up: str = ""


def view(campaign: Campaign) -> ScreenPage:
    stage = SixTenOpenScenes.of(campaign)
    scene = stage.watched
    toasts = roll_toasts(stage)
    board = stage.board(scene, for_gm=False) if scene else None
    if scene is None or board is None:
        ended = endings.just_ended(stage, scene) if scene else None
        return ScreenPage(toasts, screen_scene(stage), ended)
    return ScreenPage(
        toasts,
        fight=screen_fight(stage, scene, board),
        count=count_of(board, {member.card.id: face_of(member) for member in board.members}),
        gaps=board.gaps,
        next_up=next_up(board) if board.shown else "",
    )
