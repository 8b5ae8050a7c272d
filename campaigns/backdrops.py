"""The art that stands behind whatever has no picture of its own."""

from django.templatetags.static import static

from campaigns.clock import clock_of
from campaigns.models import Campaign
from rules.clock import part_of_day


def url(campaign: Campaign, subject: str = "") -> str:
    """A `Backdrop`, or else the campaign's own, in the light that the campaign's clock gives."""
    return at(clock_of(campaign).now, subject or campaign.backdrop)


def at(moment: int, subject: str) -> str:
    _, light = part_of_day(moment)
    return static(f"backdrops/{subject}-{light}.svg")
