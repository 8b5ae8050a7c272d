from typing import Any

from campaigns.models import Campaign, Game
from characters.game import GameSheets
from characters.sixten.game import SixTenSheets
from characters.step.game import StepSheets


def sheets_of(campaign: Campaign) -> GameSheets[Any]:
    return StepSheets(campaign) if campaign.game == Game.STEP else SixTenSheets(campaign)
