from django import template

from campaigns.models import Campaign
from characters.summary import CharacterSummary

register = template.Library()


@register.simple_tag
def jot_box(campaign: Campaign) -> str:
    return ""


@register.simple_tag
def whisper_button(campaign: Campaign, card: CharacterSummary) -> str:
    return ""
