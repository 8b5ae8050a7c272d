"""Putting things on a PC's sheet, and taking them off it."""

from typing import assert_never

from rules.errors import RuleError
from rules.loot import Goods, Money, Stack
from rules.step.rows import latest
from rules.step.sheet import MAX_ITEMS, StepSheet
from rules.step.sheet_text import MAX_WEAPONS
from rules.step.tables import Armor, Shield, Tables, Weapon, find


class PlainItem(Goods, frozen=True, tag_field="kind", tag="step.item"):
    name: str


class WeaponItem(Goods, frozen=True, tag_field="kind", tag="step.weapon"):
    row: Weapon


class ArmorItem(Goods, frozen=True, tag_field="kind", tag="step.armor"):
    row: Armor


class ShieldItem(Goods, frozen=True, tag_field="kind", tag="step.shield"):
    row: Shield


StepGoods = Money | PlainItem | WeaponItem | ArmorItem | ShieldItem


def is_arms(goods: StepGoods) -> bool:
    return isinstance(goods, WeaponItem | ArmorItem | ShieldItem)


def current(goods: StepGoods, tables: Tables) -> StepGoods:
    """As the campaign's tables now have it."""
    match goods:
        case WeaponItem(row=weapon):
            return WeaponItem(latest(tables.weapons, weapon))
        case ArmorItem(row=armor):
            return ArmorItem(latest(tables.armor, armor))
        case ShieldItem(row=shield):
            return ShieldItem(latest(tables.shields, shield))
        case PlainItem() | Money():
            return goods
        case _:
            assert_never(goods)


def carried(sheet: StepSheet, tables: Tables) -> list[Stack[StepGoods]]:
    sheet = sheet.equipped(tables)
    stacks: list[Stack[StepGoods]] = [Stack(Money(), sheet.silver)] if sheet.silver else []
    stacks += [Stack(WeaponItem(weapon), 1) for weapon in sheet.weapons]
    if sheet.armor:
        stacks.append(Stack(ArmorItem(sheet.armor), 1))
    if sheet.shield:
        stacks.append(Stack(ShieldItem(sheet.shield), 1))
    items = sheet.items
    return stacks + [Stack(PlainItem(name), items.count(name)) for name in dict.fromkeys(items)]


def in_the_way(sheet: StepSheet, goods: StepGoods, tables: Tables) -> StepGoods | None:
    """What the PC must take off before putting this on."""
    sheet = sheet.equipped(tables)
    if isinstance(goods, ArmorItem) and sheet.armor:
        return ArmorItem(sheet.armor)
    if isinstance(goods, ShieldItem) and sheet.shield:
        return ShieldItem(sheet.shield)
    return None


def gain(
    sheet: StepSheet, goods: StepGoods, number: int, tables: Tables, fighting: bool = False
) -> StepSheet:
    goods = current(goods, tables)
    match goods:
        case Money():
            return sheet.but(silver=(sheet.silver or 0) + number)
        case PlainItem(name=name):
            if len(sheet.items) + number > MAX_ITEMS:
                raise RuleError(f"a sheet holds at most {MAX_ITEMS} items")
            return sheet.but(items=sheet.items + (name,) * number)
        case WeaponItem(row=weapon):
            if number > 1 or find(sheet.equipped(tables).weapons, weapon.name):
                raise RuleError("a sheet holds only one of each weapon")
            if len(sheet.weapons) >= MAX_WEAPONS:
                raise RuleError(f"nobody carries more than {MAX_WEAPONS} weapons")
            return sheet.but(weapons=(*sheet.weapons, weapon))
        case ArmorItem(row=armor):
            if fighting:
                raise RuleError("armor cannot be put on during a combat")
            if number > 1 or sheet.armor:
                raise RuleError("nobody wears more than one suit of armor")
            return sheet.but(armor=armor)
        case ShieldItem(row=shield):
            if number > 1 or sheet.shield:
                raise RuleError("nobody carries more than one shield")
            return sheet.but(shield=shield)
        case _:
            assert_never(goods)


def part_with(sheet: StepSheet, goods: StepGoods, number: int, tables: Tables) -> StepSheet:
    goods = current(goods, tables)
    if number > dict(carried(sheet, tables)).get(goods, 0):
        raise RuleError("There are not that many on the sheet.", "number")
    match goods:
        case Money():
            return sheet.but(silver=(sheet.silver or 0) - number)
        case PlainItem(name=name):
            items = list(sheet.items)
            for _ in range(number):
                items.remove(name)
            return sheet.but(items=tuple(items))
        case WeaponItem(row=weapon):
            kept = (each for each in sheet.weapons if latest(tables.weapons, each) != weapon)
            return sheet.but(weapons=tuple(kept))
        case ArmorItem():
            return sheet.but(armor=None)
        case ShieldItem():
            return sheet.but(shield=None)
        case _:
            assert_never(goods)
