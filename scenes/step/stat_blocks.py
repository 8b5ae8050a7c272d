"""A GMC as she is printed for one scene."""

from typing import Any

from campaigns.models import Campaign
from characters.step import sheets
from characters.step.house_tables import tables_of
from scenes.models import Appearance


def stat_block(appearance: Appearance, campaign: Campaign) -> dict[str, Any]:
    sheet, tables = appearance.character.step, tables_of(campaign)
    return {
        "appearance": appearance,
        "traits": sheets.attribute_line(sheet),
        "facts": " · ".join(filter(None, (sheets.skill_line(sheet), sheets.kit(sheet)))),
        "figures": sheets.figures(sheet.fresh(), tables),
        "levels": sheets.track(sheet, tables),
    }
