"""Loot on the pages of apps that cannot ask for a panel themselves."""

from django import template

from campaigns.models import Campaign
from loot import panels
from scenes.models import Scene

register = template.Library()


@register.inclusion_tag("loot/_in_play.html")
def loot_in_play(campaign: Campaign, scene: Scene) -> dict[str, panels.PreparedLoot | None]:
    """Only a GM's page may use it."""
    return {"panel": panels.in_play(campaign, scene)}


@register.inclusion_tag(panels.SheetLoot.template)
def loot_on_sheet(campaign: Campaign, character_id: int, is_gm: bool) -> dict[str, object]:
    return {"panel": panels.on_sheet(campaign, character_id), "is_gm": is_gm}
