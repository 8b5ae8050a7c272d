"""Who uses each house entry."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db.models import TextField
from django.db.models.functions import Cast

from characters.models import Character
from reference.sixten.stored_copies import KEYS, holding
from rules.sixten.house import copies
from rules.sixten.house.kinds import by_id
from rules.sixten.house.rulebook import HouseEntries
from rules.sixten.sheet import Pc
from rules.sixten.skills import HouseCategory
from rules.wording import listed, set_apart
from scenes.models import Appearance

SHOWN = 4

_ID = re.compile(rf'"(?:{"|".join(KEYS)})": ?"(\w+)"')


def users(campaign_id: int, house: HouseEntries) -> dict[str, list[str]]:
    """Names, by each entry's id. Ids are read off the JSON, since decoding a roster is slow."""
    entries = by_id(house)
    sheets = (
        holding(Character, campaign_id, entries)
        .filter(deleted_at=None)
        .order_by("is_gmc", "pk")
        .values_list("name", Cast("sheet", TextField()))
    )
    plans = (
        holding(Appearance, campaign_id, [each.id for each in house.profiles])
        .filter(deleted_at=None, scene__deleted_at=None, character__deleted_at=None)
        .order_by("-pk")
        .values_list("character__name", "scene__title", Cast("plan", TextField()))
    )
    found = defaultdict(list)
    for name, state in [*sheets, *((f"{name} in “{title}”", plan) for name, title, plan in plans)]:
        for entry_id in set(_ID.findall(state)):
            found[entry_id].append(name)
    for entry in entries.values():
        for entry_id in {each.id for each in copies.held_in(entry)} - {entry.id}:
            found[entry_id].append(entry.name)
    return found


def owners(campaign_id: int, category: HouseCategory) -> list[str]:
    """Those who have it, or a Flaw in it. One in the bin may come back."""
    characters = holding(Character, campaign_id, [category.id]).filter(erased_at=None)
    return [
        f"{each.name} (in the bin)" if each.deleted_at else each.name
        for each in characters.order_by("pk")
        if category in _fields_of(each)
    ]


def _fields_of(character: Character) -> Collection[object]:
    sheet = character.sixten
    return [each.field for each in (sheet.categories if isinstance(sheet, Pc) else sheet.flaws)]


def in_short(names: Sequence[str]) -> str:
    rest = [f"{len(names) - SHOWN:,} more"] if len(names) > SHOWN else []
    return listed([*map(set_apart, names[:SHOWN]), *rest])
