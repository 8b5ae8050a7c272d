"""The GM's Play page outside an encounter."""

from collections.abc import Collection
from dataclasses import dataclass

from django.http import HttpRequest

from campaigns.history.viewpoint import Viewpoint
from campaigns.web.context import Context, Region
from encounters.sixten.models import Round
from play import gm_page
from play.sixten.gm_rows import CastRow, cast_row
from play.sixten.open_scenes import SixTenOpenScenes


@dataclass(frozen=True)
class GmBetweenPage(Region):
    template = "play/sixten/gm_between.html"

    common: Context


@dataclass(frozen=True)
class GmScenePage(Region):
    template = "play/sixten/gm_scene.html"

    common: Context
    rows: list[CastRow]
    paused: Round | None
    may_get_up: Collection[int] = ()


def page(request: HttpRequest, common: Context, stage: SixTenOpenScenes) -> Region:
    scene = stage.watched
    if scene is None:
        return GmBetweenPage(common)
    reader = Viewpoint(stage.campaign, is_gm=True)
    rows = [cast_row(each, reader) for each in gm_page.cast_of(stage, scene)]
    return GmScenePage(common, rows, paused=stage.paused.get(scene.pk))
