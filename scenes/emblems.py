"""The emblems of those who are in a scene now, as one viewer has them."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.emblems.designs import design_for
from campaigns.emblems.telling_apart import told_apart
from campaigns.history.viewpoint import Viewpoint
from characters.public_ids import public_id
from scenes.models import Appearance, Status


class Bearer(NamedTuple):
    """They sort by who has the better right to an emblem, using only what the viewer knows."""

    hidden: bool
    is_gmc: bool
    has_not_chosen: bool
    name: str
    public_id: int
    chosen: str
    character: int


@prepared
def _present(campaign_id: int) -> QuerySet[Appearance, tuple[int, bool, int, bool, str, str]]:
    present = Appearance.objects.filter(
        scene__campaign=campaign_id, scene__status=Status.OPEN, present=True
    )
    return present.order_by("pk").values_list(
        "scene", "hidden", "character", "character__is_gmc", "character__name", "character__emblem"
    )


def on_stage(reader: Viewpoint) -> dict[int, str]:
    """Someone hidden takes no emblem from anyone, or the change would tell of them."""
    casts: dict[int, list[Bearer]] = defaultdict(list)
    rows = reader.campaign.once("bearers", _present, reader.campaign.pk)
    for scene, hidden, character, is_gmc, name, chosen in rows:
        if mask := reader.mask(character):
            if mask.hidden:
                continue
            name, chosen = mask.name, ""
        known_by = public_id(reader, character)
        casts[scene].append(Bearer(hidden, is_gmc, not chosen, name, known_by, chosen, character))
    emblems: dict[int, str] = {}
    for cast in casts.values():
        emblems |= _shared_out(tuple(sorted(cast)))
    return emblems


@lru_cache(maxsize=512)
def _shared_out(cast: tuple[Bearer, ...]) -> dict[int, str]:
    designs = told_apart([design_for(each.name, each.chosen) for each in cast])
    return {each.character: str(design) for each, design in zip(cast, designs, strict=True)}
