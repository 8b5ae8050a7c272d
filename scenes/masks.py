"""Hiding a GMC, or showing her under an alias.

Hiding is for one scene. An alias holds in her coming scenes too, until it is dropped.
"""

from collections import defaultdict

from django.db.models import QuerySet

from campaigns.door import Door, write
from campaigns.errors import Stale
from campaigns.log import Mask
from campaigns.models import Campaign, Seat
from campaigns.prepared import prepared
from characters.models import Character
from rules.errors import RuleError
from rules.sixten.sheet import Pc
from rules.sixten.slots import relinked
from scenes import records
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


def worn(campaign: Campaign) -> dict[int, list[Mask]]:
    """Each lasts from her entering that scene until she has left it and entered her next."""
    masks: dict[int, list[Mask]] = defaultdict(list)
    following: dict[int, int] = {}
    for character, start, present, alias, hidden in _careers_of_the_masked(campaign.pk):
        if alias or hidden:
            end = None if present else following.get(character)
            masks[character].append(Mask(start or 0, end, alias, hidden))
        following[character] = start or 0
    return masks


def _career(appearance: Appearance) -> list[Appearance]:
    """All of hers in the order of play, with this very row among them."""
    rows = Appearance.in_order(appearance.scene.campaign, [appearance.character_id])
    return [appearance if each == appearance else each for each in rows]


def standing_alias(appearance: Appearance) -> str:
    """The one that she brings from her appearance before this."""
    career = _career(appearance)
    earlier = career[: career.index(appearance)]
    if appearance.scene.is_open:
        earlier = [each for each in career if each.entered] or [e for e in career if e.alias]
    return earlier[-1].alias if earlier else ""


def put_on(door: Door, appearance: Appearance, hidden: bool, alias: str) -> None:
    character, old = appearance.character, appearance.alias
    if not character.is_gmc:
        raise RuleError("Only a GMC can be hidden, or go under an alias.")
    if alias.casefold() == character.name.casefold():
        raise RuleError("That is their own name.", "alias")
    career = _career(appearance)
    for later in career[career.index(appearance) + 1 :]:
        if not later.entered and later.alias == old:
            door.update(later, alias=alias)
    door.update(appearance, hidden=hidden, alias=alias)
    _remember(door, character, career)


def _remember(door: Door, character: Character, career: list[Appearance]) -> None:
    """The table knows of her once she has appeared as herself, and of an extra while she does."""
    shown = (each for each in career if (each.present if character.is_extra else each.entered))
    door.update(character, met=any(not each.is_masked for each in shown))


def mask(seat: Seat, appearance: Appearance, hidden: bool, alias: str) -> None:
    with write(seat) as door:
        appearance = door.fresh(appearance)
        put_on(door, appearance, hidden, alias)
        if door.changes:
            door.log(records.Masked(appearance.character_id, hidden, alias), secret=True)


def reveal(seat: Seat, appearance: Appearance, name: bool) -> None:
    """Bring her out of hiding or, with `name`, drop her alias wherever she has used it."""
    with write(seat) as door:
        appearance = door.fresh(appearance)
        character, alias, career = appearance.character, appearance.alias, _career(appearance)
        if not (appearance.entered and (alias if name else appearance.hidden)):
            raise Stale("There is nothing to reveal.")
        door.update(appearance, hidden=False)
        if name:
            for each in career:
                if each.alias == alias:
                    door.update(each, alias="")
            for pc in Character.objects.filter(campaign=door.campaign, is_gmc=False):
                if isinstance(pc.sheet, Pc):
                    door.update(pc, sheet=relinked(pc.sheet, alias, character.pk))
        _remember(door, character, career)
        door.log(records.Revealed(character.pk, alias if name else ""))


def in_view(character: Character) -> list[int]:
    present = Appearance.objects.filter(present=True)
    seen = present.filter(
        scene__in=present.filter(character=character).values("scene"), hidden=False
    )
    return list(seen.values_list("character", flat=True))


def is_on_show(character: Character) -> bool:
    return Appearance.objects.filter(character=character, present=True, hidden=False).exists()
