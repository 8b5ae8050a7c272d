"""The GM's Play page outside a combat."""

from dataclasses import dataclass, replace
from functools import partial

from django.http import HttpRequest

from campaigns.history.viewpoint import Viewpoint
from campaigns.web.context import Context, Region
from characters.step.house_tables import tables_of
from characters.summary import CharacterSummary
from encounters.step.combat_store import usual_settings
from encounters.step.models import StepCombat
from play.gm_scene import SceneCast, resting_party, scene_cast, selected_in
from play.step.gm_rows import CastRow, cast_row
from play.step.open_scenes import StepOpenScenes
from rules.step import steps
from rules.step.combat import rounds
from rules.step.combat.state import Settings
from rules.step.tables import Attribute, Tables
from scenes.models import Appearance
from scenes.sides import side_in

TRAITS_ON_A_CARD = 3


@dataclass(frozen=True)
class GmBetweenPage(Region):
    template = "play/step/gm_between.html"

    common: Context
    party: list[CharacterSummary]


@dataclass(frozen=True)
class GmScenePage(Region):
    template = "play/step/gm_scene.html"

    common: Context
    cast: SceneCast
    selected: CastRow | None
    paused: StepCombat | None
    settings: Settings  # for the next combat
    surprises: list[tuple[int, str]]  # each difficulty of an ambush, and its description


def page(request: HttpRequest, common: Context, stage: StepOpenScenes) -> Region:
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
        cast=scene_cast(
            stage, scene, partial(_best, tables_of(stage.campaign)), _cannot_fight, is_paused
        ),
        selected=selected,
        paused=stage.paused.get(scene.pk),
        settings=usual_settings(stage.campaign),
        surprises=list(rounds.SURPRISES.items()),
    )


def _best(tables: Tables, gmc: Appearance) -> list[tuple[str, str]]:
    """The GMC's best Skills and Attributes, each with its dice."""
    sheet = gmc.character.step
    names = [*(each.name for each in sheet.skills), *(each.label for each in Attribute)]
    rated = ((name, steps.step_for(sheet, tables, name)) for name in names)
    best = sorted(rated, key=lambda pair: -pair[1].number)[:TRAITS_ON_A_CARD]
    return [(name, step.notation or "0") for name, step in best]


def _cannot_fight(gmc: Appearance) -> bool:
    return gmc.character.step.helpless
