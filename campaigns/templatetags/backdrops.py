from django import template

from campaigns import backdrops
from campaigns.models import Backdrop, Campaign

register = template.Library()
register.simple_tag(backdrops.url, name="backdrop_url")


@register.simple_tag
def backdrop_choices(campaign: Campaign) -> list[tuple[Backdrop, str]]:
    """Each subject, with the address of its picture."""
    return [(subject, backdrops.url(campaign, subject)) for subject in Backdrop]
