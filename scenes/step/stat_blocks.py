"""A GMC as printed for one scene."""

from dataclasses import dataclass

from campaigns.models import Campaign
from characters.step import sheets
from characters.step.house_tables import tables_of
from characters.step.sheets import WoundBox
from scenes.models import Appearance


@dataclass(frozen=True)
class StatBlock:
    appearance: Appearance
    traits: str
    facts: str
    figures: list[tuple[str, str]]  # each roll of a fight, and its dice when unhurt
    levels: list[WoundBox]


def stat_block(appearance: Appearance, campaign: Campaign) -> StatBlock:
    sheet = appearance.character.step
    tables = tables_of(campaign)
    return StatBlock(
        appearance=appearance,
        traits=sheets.attribute_line(sheet),
        facts=" · ".join(filter(None, (sheets.skill_line(sheet), sheets.kit(sheet)))),
        figures=sheets.figures(sheet.fresh(), tables),
        levels=sheets.track(sheet, tables),
    )
