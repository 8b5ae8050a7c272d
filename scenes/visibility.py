"""Whom the table can see, and under what name."""

from collections import defaultdict

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.history.viewpoint import Mask
from campaigns.models import Campaign
from characters.models import Character
from scenes.models import MASKED, Appearance, MaskPeriod


@prepared
def _periods(campaign_id: int) -> QuerySet[MaskPeriod, tuple[int, int, int | None, str, bool]]:
    periods = MaskPeriod.objects.filter(MASKED, campaign=campaign_id)
    return periods.values_list("character", "start", "end", "alias", "hidden")


def masks_of(campaign: Campaign) -> dict[int, list[Mask]]:
    masks: dict[int, list[Mask]] = defaultdict(list)
    for character, start, end, alias, hidden in _periods(campaign.pk):
        masks[character].append(Mask(start=start, end=end, alias=alias, hidden=hidden))
    return masks


def in_view(character: Character) -> list[int]:
    return _in_view(character.pk)


@prepared
def _in_view(character_id: int) -> QuerySet[Appearance, int]:
    present = Appearance.objects.filter(present=True)
    seen = present.filter(
        scene__in=present.filter(character=character_id).values("scene"), hidden=False
    )
    return seen.values_list("character", flat=True)


def is_on_show(character: Character) -> bool:
    return Appearance.objects.filter(character=character, present=True, hidden=False).exists()
