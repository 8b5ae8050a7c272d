"""The GM's Play page outside an encounter."""

from dataclasses import dataclass, replace

from django.http import HttpRequest

from campaigns.history.viewpoint import Viewpoint
from campaigns.web.context import Context, Region
from characters.summary import CharacterSummary
from encounters.sixten.models import Round
from play.gm_scene import SceneCast, resting_party, scene_cast, selected_in
from play.sixten.gm_rows import CastRow, cast_row, coming_entries, traits
from play.sixten.open_scenes import SixTenOpenScenes
from play.sixten.recent_pulls import RecentPull, with_pulls
from play.sixten.recent_rolls import RecentRoll
from rules.sixten.dice import Set
from rules.sixten.scene import is_down, recover
from rules.sixten.skills import Stat
from scenes.models import Appearance
from scenes.sides import side_in

ENTRIES_ON_A_CARD = 3


@dataclass(frozen=True)
class GmcDetails:
    coming: tuple[Set | None, ...]  # the next entries of the profile
    place: int
    traits: list[tuple[Stat, int]]
    may_get_up: bool  # is down, in a mood that would give a point when the scene ends
    gets_up: bool


@dataclass(frozen=True)
class GmBetweenPage(Region):
    template = "play/sixten/gm_between.html"

    common: Context
    party: list[CharacterSummary]


@dataclass(frozen=True)
class GmScenePage(Region):
    template = "play/sixten/gm_scene.html"

    common: Context
    cast: SceneCast
    selected: CastRow | None
    paused: Round | None
    latest: list[RecentRoll | RecentPull]


def page(request: HttpRequest, common: Context, stage: SixTenOpenScenes) -> Region:
    scene = stage.watched
    if scene is None:
        return GmBetweenPage(common, resting_party(stage))
    is_paused = scene.pk in stage.paused
    selected = None
    if appearance := selected_in(request, stage, scene):
        row = cast_row(appearance, Viewpoint(stage.campaign, is_gm=True))
        selected = replace(row, side=side_in(scene, appearance, in_encounter=is_paused))
    return GmScenePage(
        common=common,
        latest=with_pulls(stage.campaign, stage.since(scene), stage.rolls(scene, for_gm=True)),
        cast=scene_cast(stage, scene, _details, _cannot_fight, is_paused),
        selected=selected,
        paused=stage.paused.get(scene.pk),
    )


def _details(gmc: Appearance) -> GmcDetails:
    sheet = gmc.character.sixten
    visit = gmc.sixten_visit
    return GmcDetails(
        coming=coming_entries(gmc)[:ENTRIES_ON_A_CARD],
        place=visit.place,
        traits=traits(sheet),
        may_get_up=is_down(sheet) and bool(recover(sheet, visit.but(gets_up=True))[1]),
        gets_up=visit.gets_up,
    )


def _cannot_fight(gmc: Appearance) -> bool:
    return gmc.sixten_plan.bystander or gmc.character.sixten.helpless
