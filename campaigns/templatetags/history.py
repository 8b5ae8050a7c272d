from typing import Any

from django import template

from campaigns.history import undo
from campaigns.models import Campaign

register = template.Library()


@register.inclusion_tag("campaigns/_undo.html")
def undo_buttons(campaign: Campaign) -> dict[str, Any]:
    return {
        "campaign_id": campaign.pk,
        **campaign.once("steps", lambda: undo.undo_options(campaign)),
    }
