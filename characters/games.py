from typing import Any

from campaigns.models import Campaign, Game
from characters.sixten.ways import SixTen
from characters.step.ways import Step
from characters.ways import Ways


def of(campaign: Campaign) -> Ways[Any]:
    return Step(campaign) if campaign.game == Game.STEP else SixTen(campaign)
