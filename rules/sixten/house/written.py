"""Each kind of entry in the words of its editor or of a file, and the way there and back."""

from collections.abc import Iterable
from typing import Any, assert_never

from rules.sixten.conditions import ConditionDuration, HouseCondition
from rules.sixten.gifts import GiftMoment, GiftPrice, HouseGift
from rules.sixten.herbs import HouseHerb, Terrain
from rules.sixten.house import checking, notation
from rules.sixten.house.effect import HouseEffect
from rules.sixten.house.kinds import AnyEntry, EntryKind
from rules.sixten.house.rulebook import HouseEntries
from rules.sixten.house.written_effect import (
    Naming,
    Written,
    WrittenEffect,
    read_effect,
    write_effect,
    write_scope,
)
from rules.sixten.moods import Mood
from rules.sixten.profiles import HouseProfile
from rules.sixten.skills import AnyCategoryKind, CategoryKind, HouseCategory, Skill


class WrittenEntry(Written, frozen=True, kw_only=True):
    name: str
    id: str = ""
    text: str = ""


class WrittenPrice(Written, frozen=True, kw_only=True):
    xp: int = 0
    hp: int = 0
    eq: int = 0
    skep: int = 0


class WrittenGift(WrittenEntry, frozen=True, kw_only=True):
    skill: Skill
    category: str = ""
    offered: GiftMoment
    dice: str = ""
    price: WrittenPrice | None = None
    once_a_scene: bool = False
    effects: tuple[WrittenEffect, ...] = ()


class WrittenHerb(WrittenEntry, frozen=True, kw_only=True):
    terrain: Terrain
    faces: tuple[int, ...] = ()
    lasts: str = ""
    prices: tuple[int, ...] = ()
    medicinal: bool = False
    effects: tuple[WrittenEffect, ...] = ()


class WrittenProfile(WrittenEntry, frozen=True, kw_only=True):
    entries: str


class WrittenCategory(WrittenEntry, frozen=True, kw_only=True):
    skill: Skill


class WrittenCondition(WrittenEntry, frozen=True, kw_only=True):
    dice: str = ""
    bans: bool = False
    rolls: tuple[str, ...] = ()
    holds: Mood | None = None
    lasts: str = ""


AnyWritten = WrittenGift | WrittenHerb | WrittenProfile | WrittenCategory | WrittenCondition

WRITTEN: dict[EntryKind, type[AnyWritten]] = {
    EntryKind.GIFTS: WrittenGift,
    EntryKind.HERBS: WrittenHerb,
    EntryKind.PROFILES: WrittenProfile,
    EntryKind.CATEGORIES: WrittenCategory,
    EntryKind.CONDITIONS: WrittenCondition,
}


def read_entry(written: AnyWritten, house: HouseEntries) -> AnyEntry:
    """`house` has the conditions and categories that it may name."""
    entry = _entry(written, house)
    checking.check_entry(entry)
    return entry


def _entry(written: AnyWritten, house: HouseEntries) -> AnyEntry:
    text = "\n".join(written.text.strip().splitlines())
    words: dict[str, Any] = {"id": written.id, "name": notation.tidy(written.name), "text": text}
    match written:
        case WrittenGift():
            price = written.price or WrittenPrice()
            return HouseGift(
                **words,
                skill=written.skill,
                field=_category(written.category, house),
                moment=written.offered,
                dice=notation.modifier(written.dice),
                price=GiftPrice(xp=price.xp, hp=price.hp, eq=price.eq, skep=price.skep),
                effects=_effects(written.effects, house),
                once_a_scene=written.once_a_scene,
            )
        case WrittenHerb():
            return HouseHerb(
                **words,
                terrain=written.terrain,
                faces=tuple(sorted(written.faces)),
                effects=_effects(written.effects, house),
                minutes=notation.minutes(written.lasts) if written.lasts else 0,
                prices=tuple(sorted(set(written.prices))),
                medicinal=written.medicinal,
            )
        case WrittenProfile():
            return HouseProfile(**words, entries=notation.profile_entries(written.entries))
        case WrittenCategory():
            return HouseCategory(**words, skill=written.skill)
        case WrittenCondition():
            minutes, lasts = notation.term(written.lasts)
            checking.check_scope_count(len(written.rolls))
            scopes = (notation.scope(each, house.categories) for each in written.rolls)
            return HouseCondition(
                **words,
                scopes=tuple(dict.fromkeys(scopes)),
                dice=notation.modifier(written.dice),
                bans=written.bans,
                holds=written.holds,
                lasts=lasts or ConditionDuration.ON,
                minutes=minutes,
            )
        case _:
            assert_never(written)


def _category(text: str, house: HouseEntries) -> AnyCategoryKind | None:
    among: list[AnyCategoryKind] = [*house.categories, *CategoryKind]
    return notation.named(among, text, "category", "category") if text else None


def _effects(written: tuple[WrittenEffect, ...], house: HouseEntries) -> tuple[HouseEffect, ...]:
    checking.check_effect_count(len(written))
    effects = []
    for place, each in enumerate(written, 1):
        with checking.about(f"Effect {place}"):
            effects.append(read_effect(each, house))
    return tuple(effects)


def write_entry(entry: AnyEntry, naming: Naming) -> AnyWritten:
    def effects(held: Iterable[HouseEffect]) -> tuple[WrittenEffect, ...]:
        return tuple(write_effect(each, naming) for each in held)

    words: dict[str, Any] = {"id": entry.id, "name": entry.name, "text": entry.text}
    match entry:
        case HouseGift(price=price):
            written_price = WrittenPrice(xp=price.xp, hp=price.hp, eq=price.eq, skep=price.skep)
            return WrittenGift(
                **words,
                skill=entry.skill,
                category=naming(entry.field) if entry.field else "",
                offered=entry.moment,
                dice=notation.modifier_text(entry.dice),
                price=None if price == GiftPrice() else written_price,
                once_a_scene=entry.once_a_scene,
                effects=effects(entry.effects),
            )
        case HouseHerb():
            return WrittenHerb(
                **words,
                terrain=entry.terrain,
                faces=entry.faces,
                lasts=notation.minutes_text(entry.minutes),
                prices=entry.prices,
                medicinal=entry.medicinal,
                effects=effects(entry.effects),
            )
        case HouseProfile():
            return WrittenProfile(**words, entries=notation.profile_text(entry.entries))
        case HouseCategory():
            return WrittenCategory(**words, skill=entry.skill)
        case HouseCondition():
            return WrittenCondition(
                **words,
                dice=notation.modifier_text(entry.dice),
                bans=entry.bans,
                rolls=tuple(write_scope(each, naming) for each in entry.scopes),
                holds=entry.holds,
                lasts=notation.term_text(entry.minutes, entry.lasts),
            )
        case _:
            assert_never(entry)
