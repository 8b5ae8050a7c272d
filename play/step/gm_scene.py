"""The GM's Play page outside a combat."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import HttpRequest

from campaigns.history.viewpoint import Viewpoint
from campaigns.web.context import Context, Region
from encounters.step.combat_store import usual_settings
from encounters.step.models import StepCombat
from play.gm_page import cast_of
from play.step.gm_rows import CastRow, cast_row
from play.step.open_scenes import StepOpenScenes
from rules.step.combat import rounds
from rules.step.combat.state import Settings


@dataclass(frozen=True)
class GmBetweenPage(Region):
    template = "play/step/gm_between.html"

    common: Context


@dataclass(frozen=True)
class GmScenePage(Region):
    template = "play/step/gm_scene.html"

    common: Context
    rows: list[CastRow]
    paused: StepCombat | None
    settings: Settings  # for the next combat
    surprises: Iterable[tuple[int, str]]  # each difficulty of an ambush, and its description


def page(request: HttpRequest, common: Context, stage: StepOpenScenes) -> Region:
    scene = stage.watched
    if scene is None:
        return GmBetweenPage(common)
    viewpoint = Viewpoint(stage.campaign, is_gm=True)
    return GmScenePage(
        common=common,
        rows=[cast_row(each, viewpoint) for each in cast_of(stage, scene)],
        paused=stage.paused.get(scene.pk),
        settings=usual_settings(stage.campaign),
        surprises=rounds.SURPRISES.items(),
    )
