"""What a roll's task may look up in the campaign."""

from collections.abc import Mapping
from functools import cache

from campaigns.models import Campaign
from characters.models import Character
from characters.sixten.rulebook import rulebook_of
from play.sixten import repairables
from rules.sixten.sheet import Sheet
from rules.sixten.tasks.world import World


def world_of(campaign: Campaign, loaded: Mapping[int, Sheet]) -> World:
    @cache
    def sheet_of(pk: int) -> Sheet | None:
        if pk in loaded:
            return loaded[pk]
        found = Character.objects.filter(pk=pk).first()
        return found.sixten if found else None

    return World(
        sheet_of=sheet_of,
        rulebook=lambda: rulebook_of(campaign),
        repairables=cache(lambda: repairables.of_campaign(campaign.pk)),
        counts_missiles=True,
    )
