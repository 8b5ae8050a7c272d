from typing import Any

from django import template

from campaigns.models import Campaign
from characters.summary import CharacterSummary
from whispers.listeners import listeners
from whispers.models import MAX_LENGTH

register = template.Library()


@register.inclusion_tag("whispers/_jot_box.html")
def jot_box(campaign: Campaign) -> dict[str, Any]:
    return {"campaign_id": campaign.pk, "listeners": listeners(campaign), "max_length": MAX_LENGTH}


@register.inclusion_tag("whispers/_button.html")
def whisper_button(campaign: Campaign, card: CharacterSummary) -> dict[str, Any]:
    """Nothing, for a PC that nobody plays."""
    listener = next((each for each in listeners(campaign) if card.id in each.pcs), None)
    return {"listener": listener, "name": card.name}
