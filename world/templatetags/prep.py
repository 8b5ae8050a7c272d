"""What the apps above scenes add to a printed game session, which only a GM gets."""

from collections import defaultdict
from collections.abc import Sequence

from django import template

from campaigns.models import Campaign
from loot import display
from loot.models import Loot
from scenes.views.sessions import PrintedScene

register = template.Library()


@register.simple_tag
def with_loot(
    campaign: Campaign, rows: Sequence[PrintedScene]
) -> list[tuple[PrintedScene, list[display.Line]]]:
    lines = defaultdict(list)
    prepared = Loot.objects.filter(scene__in=[row.scene for row in rows]).select_related("note")
    for loot in prepared:
        lines[loot.scene_id].append(display.of_loot(campaign, loot))
    return [(row, lines[row.scene.pk]) for row in rows]
