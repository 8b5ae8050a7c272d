"""The GM's Play page: between scenes, in a scene, and in an encounter."""

from collections.abc import Sequence
from dataclasses import dataclass
from types import ModuleType

from django.http import HttpRequest

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.context import Context, Region
from characters.sixten import sheet_forms
from encounters.sixten import open_consequences
from encounters.sixten.open_consequences import OpenConsequence
from play import gm_page
from play.gm_page import GmContext
from play.sixten import gm_battle, gm_scene, repairables
from play.sixten.models import SharedThing
from play.sixten.open_scenes import SixTenOpenScenes
from play.sixten.recent_rolls import RecentRoll
from rules.sixten.fight.overrides import Footing
from rules.sixten.moods import Mood
from rules.sixten.thresholds import Threshold

CONSEQUENCES = 2  # shown at a time


@dataclass(frozen=True)
class Menus(Context):
    every_mood: list[Mood]
    footings: list[Footing]
    every_threshold: list[Threshold]
    options: ModuleType  # where the form for a new condition finds its choices


CHOICES = Menus(
    every_mood=list(Mood),
    footings=list(Footing),
    every_threshold=list(Threshold),
    options=sheet_forms,
)


@dataclass(frozen=True)
class SixTenGmContext(Context):
    frame: GmContext
    menus: Menus
    rolls: list[RecentRoll]
    due: list[OpenConsequence]  # the first few that wait
    all_due: list[int]
    things: Sequence[SharedThing] = ()  # ships and repairs, outside an encounter


def view(request: HttpRequest, seat: Seat) -> Region:
    stage = SixTenOpenScenes.of(seat.campaign)
    reader = Viewpoint(seat.campaign, is_gm=True)
    scene = stage.watched
    store = stage.battles.get(scene.pk) if scene else None
    waiting = open_consequences.waiting_for(seat)
    common = SixTenGmContext(
        frame=gm_page.frame(request, seat, stage, fighting=store is not None),
        menus=CHOICES,
        rolls=stage.rolls(scene, for_gm=True),
        due=[open_consequences.describe(row, reader) for row in waiting[:CONSEQUENCES]],
        all_due=[row.pk for row in waiting],
        things=() if store else repairables.shown(seat.campaign),
    )
    if scene is None or store is None:
        return gm_scene.page(request, common, stage)
    return gm_battle.page(request, seat, common, stage, scene)
