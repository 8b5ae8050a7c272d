"""The five lists that a campaign can add to."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from rules.sixten.conditions import ConditionKind, HouseCondition
from rules.sixten.gifts import Gift, HouseGift
from rules.sixten.herbs import Herb, HouseHerb
from rules.sixten.house.entry import HouseEntry
from rules.sixten.house.rulebook import HouseEntries
from rules.sixten.profiles import HouseProfile, Profile
from rules.sixten.skills import CategoryKind, HouseCategory
from rules.state import LabelledEnum

AnyEntry = HouseGift | HouseHerb | HouseProfile | HouseCategory | HouseCondition


class EntryKind(LabelledEnum):
    """Each value is a field of `HouseEntries`."""

    GIFTS = "gifts"
    HERBS = "herbs"
    PROFILES = "profiles"
    CATEGORIES = "categories"
    CONDITIONS = "conditions"

    @classmethod
    def of(cls, entry: HouseEntry) -> "EntryKind":
        return next(kind for kind in cls if isinstance(entry, _TYPES[kind][0]))

    @property
    def book(self) -> type[LabelledEnum]:
        return _TYPES[self][1]

    @property
    def noun(self) -> str:
        return _TYPES[self][2]

    @property
    def plural(self) -> str:
        return self.label if self is EntryKind.GIFTS else self.value

    @property
    def is_secret(self) -> bool:
        return self is EntryKind.PROFILES

    def among(self, house: HouseEntries) -> tuple[Any, ...]:
        entries: tuple[Any, ...] = getattr(house, self.value)
        return entries

    def with_id(self, house: HouseEntries, entry_id: str) -> Any:
        return next((each for each in self.among(house) if each.id == entry_id), None)


_TYPES: dict[EntryKind, tuple[type[HouseEntry], type[LabelledEnum], str]] = {
    EntryKind.GIFTS: (HouseGift, Gift, "Gift"),
    EntryKind.HERBS: (HouseHerb, Herb, "herb"),
    EntryKind.PROFILES: (HouseProfile, Profile, "profile"),
    EntryKind.CATEGORIES: (HouseCategory, CategoryKind, "category"),
    EntryKind.CONDITIONS: (HouseCondition, ConditionKind, "condition"),
}

# An entry may name those of an earlier kind.
IN_ORDER_OF_USE = (
    EntryKind.CATEGORIES,
    EntryKind.CONDITIONS,
    EntryKind.PROFILES,
    EntryKind.HERBS,
    EntryKind.GIFTS,
)


def entries_in(house: HouseEntries) -> list[AnyEntry]:
    return [*house.gifts, *house.herbs, *house.profiles, *house.categories, *house.conditions]


def by_id(house: HouseEntries) -> dict[str, AnyEntry]:
    return {entry.id: entry for entry in entries_in(house)}


def in_lists(entries: Iterable[AnyEntry]) -> HouseEntries:
    lists: dict[str, list[Any]] = defaultdict(list)
    for entry in entries:
        lists[EntryKind.of(entry).value].append(entry)
    return HouseEntries(**{name: tuple(own) for name, own in lists.items()})
