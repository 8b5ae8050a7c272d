"""What a roll's task may look up in the campaign."""

from collections.abc import Mapping
from functools import cache

from characters.models import Character
from characters.sixten.rulebook import rulebook_of
from play.sixten import repairables
from rules.sixten.sheet import Sheet
from rules.sixten.tasks.world import World


def world_of(roller: Character, loaded: Mapping[int, Character]) -> World:
    @cache
    def sheet_of(pk: int) -> Sheet | None:
        found = loaded.get(pk) or Character.objects.filter(pk=pk).first()
        return found.sixten if found else None

    return World(
        sheet_of=sheet_of,
        rulebook=lambda: rulebook_of(roller.campaign),
        repairables=cache(lambda: repairables.of_campaign(roller.campaign_id)),
        counts_missiles=True,
    )
