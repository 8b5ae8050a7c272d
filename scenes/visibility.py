"""Whom the table can see, and under what name."""

from collections import defaultdict

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.history.viewpoint import Mask
from campaigns.models import Campaign
from characters.models import Character
from scenes.models import MASKED, Appearance


@prepared
def _careers_of_the_masked(
    campaign_id: int,
) -> QuerySet[Appearance, tuple[int, int | None, bool, str, bool]]:
    masked = Appearance.objects.filter(MASKED, scene__campaign=campaign_id).values("character")
    rows = Appearance.objects.filter(character__in=masked, entered__isnull=False)
    return rows.order_by("-entered").values_list(
        "character", "entered", "present", "alias", "hidden"
    )


def masks_of(campaign: Campaign) -> dict[int, list[Mask]]:
    """A mask lasts from entering its scene until the GMC has left it and entered another."""
    masks: dict[int, list[Mask]] = defaultdict(list)
    next_entered: dict[int, int] = {}
    for character, start, present, alias, hidden in _careers_of_the_masked(campaign.pk):
        if alias or hidden:
            end = None if present else next_entered.get(character)
            masks[character].append(Mask(start=start or 0, end=end, alias=alias, hidden=hidden))
        next_entered[character] = start or 0
    return masks


def in_view(character: Character) -> list[int]:
    present = Appearance.objects.filter(present=True)
    seen = present.filter(
        scene__in=present.filter(character=character).values("scene"), hidden=False
    )
    return list(seen.values_list("character", flat=True))


def is_on_show(character: Character) -> bool:
    return Appearance.objects.filter(character=character, present=True, hidden=False).exists()
