"""The GM's controls for someone in a scene."""

from dataclasses import dataclass

from campaigns.history.viewpoint import Viewpoint
from characters.step import sheets
from characters.step.cards import Card
from characters.step.house_tables import tables_of
from characters.step.sheets import WoundBox
from rules.sides import Side
from rules.step.sheet import StepSheet
from scenes.models import Appearance


@dataclass(frozen=True)
class CastRow:
    """Someone in the scene, with the GM's controls."""

    card: Card
    appearance: Appearance
    side: Side | None  # None for a neutral GMC
    sheet: StepSheet
    track: list[WoundBox]
    figures: list[tuple[str, str]]
    conditions: list[tuple[str, str]]


def cast_row(appearance: Appearance, viewpoint: Viewpoint) -> CastRow:
    sheet = appearance.character.step
    tables = tables_of(viewpoint.campaign)
    return CastRow(
        card=Card.of(appearance.character, viewpoint),
        appearance=appearance,
        side=appearance.side,
        sheet=sheet,
        track=sheets.track(sheet, tables),
        figures=sheets.figures(sheet, tables),
        conditions=sheets.conditions(sheet),
    )
