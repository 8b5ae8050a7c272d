from typing import Any

from campaigns.models import Campaign
from campaigns.web.context import variables
from play.sixten.open_scenes import SixTenOpenScenes


def view(campaign: Campaign) -> tuple[str, dict[str, Any]]:
    stage = SixTenOpenScenes.of(campaign)
    context: dict[str, Any] = {"rolls": stage.rolls(stage.watched, for_gm=False)}
    if scene := stage.watched:
        context |= variables(stage.interlude(scene)) | {
            "board": stage.board(scene, for_gm=False),
            "paused": scene.pk in stage.paused,
            "news": stage.news(scene),
        }
    return "sixten/screen", context
