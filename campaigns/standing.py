from dataclasses import dataclass
from datetime import datetime

from campaigns import backdrops, extensions
from campaigns.database import condition
from campaigns.models import Campaign
from rules.clock import START


@dataclass(frozen=True)
class Standing:
    """What any seat may know of a campaign before opening it."""

    cover: str  # the address of a picture
    last_played: datetime | None
    next_game: datetime | None
    url: str  # where it opens
    is_known: bool = True


def standing_of(campaign: Campaign) -> Standing:
    if condition.damage:  # the list must still open, to tell the host
        cover = backdrops.at(START, campaign.backdrop)
        return Standing(cover, None, None, campaign.get_absolute_url(), is_known=False)
    [find] = extensions.standings
    return find(campaign)
