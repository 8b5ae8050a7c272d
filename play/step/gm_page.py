"""The GM's Play page."""

from dataclasses import dataclass

from django.http import HttpRequest

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.context import Context, Region
from characters.step.house_tables import tables_of
from encounters.step.narration import NarratedEvent
from play.gm_page import GmContext, frame
from play.step import gm_combat, gm_scene
from play.step.open_scenes import StepOpenScenes
from play.step.prompts import CalledRoll, called_roll
from rules.step.combat.state import Grouping, Guard
from rules.step.tables import Tables


@dataclass(frozen=True)
class StepGmContext(Context):
    frame: GmContext
    told: list[NarratedEvent]  # the latest rolls
    calls: list[CalledRoll]
    tables: Tables
    groupings: list[Grouping]
    guards: list[Guard]


def for_gm(request: HttpRequest, seat: Seat) -> Region:
    open_scenes = StepOpenScenes.of(seat.campaign)
    viewpoint = Viewpoint(seat.campaign, is_gm=True)
    scene = open_scenes.watched
    store = open_scenes.combats.get(scene.pk) if scene else None
    common = StepGmContext(
        frame=frame(request, seat, open_scenes, fighting=store is not None),
        told=open_scenes.rolls(scene, for_gm=True),
        calls=[called_roll(each, viewpoint) for each in open_scenes.calls],
        tables=tables_of(seat.campaign),
        groupings=list(Grouping),
        guards=list(Guard),
    )
    if scene is None or store is None:
        return gm_scene.page(request, common, open_scenes)
    return gm_combat.page(request, seat, common, open_scenes, scene)
