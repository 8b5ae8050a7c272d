"""Loot on the pages of apps that cannot ask for a panel themselves."""

from django import template

from campaigns.models import Campaign
from loot import panels

register = template.Library()


@register.inclusion_tag(panels.SheetLoot.template)
def loot_on_sheet(campaign: Campaign, character_id: int, is_gm: bool) -> dict[str, object]:
    return {"panel": panels.on_sheet(campaign, character_id), "is_gm": is_gm}
