from dataclasses import dataclass
from datetime import datetime

from campaigns import extensions
from campaigns.models import Campaign


@dataclass(frozen=True)
class Standing:
    """What any seat may know of a campaign before opening it."""

    cover: str  # the address of a picture
    last_played: datetime | None
    next_game: datetime | None
    url: str  # where it opens


def standing_of(campaign: Campaign) -> Standing:
    [find] = extensions.standings
    return find(campaign)
