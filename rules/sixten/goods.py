"""Putting things on a PC's sheet, and taking them off it."""

from typing import assert_never

from rules.errors import RuleError
from rules.loot import Goods, Money, Stack
from rules.sixten import pouch, weapons
from rules.sixten.herbs import AnyHerb
from rules.sixten.sheet import MAX_ARMOR, MAX_MISSILES, Item, Pc, WeaponQuality

MAX_ITEMS = 50


class Belonging(Goods, frozen=True, tag_field="kind", tag="sixten.item"):
    """An item, or a weapon, whether in hand or not."""

    item: Item


class ArmorPiece(Goods, frozen=True, tag_field="kind", tag="sixten.armor"):
    """A shield, a helmet or body armor. Each stops 1 a hit."""


class ThrowingWeapon(Goods, frozen=True, tag_field="kind", tag="sixten.missile"):
    pass


class Dose(Goods, frozen=True, tag_field="kind", tag="sixten.dose"):
    herb: AnyHerb
    mistaken: bool = False  # a False Intoxicant that passes for Strong


class Meal(Goods, frozen=True, tag_field="kind", tag="sixten.meal"):
    pass


SixTenGoods = Money | Belonging | ArmorPiece | ThrowingWeapon | Dose | Meal


def is_arms(goods: SixTenGoods) -> bool:
    if isinstance(goods, Belonging):
        return goods.item.is_weapon
    return isinstance(goods, ArmorPiece | ThrowingWeapon)


def carried(sheet: Pc) -> list[Stack[SixTenGoods]]:
    """As the player knows it. Weapons that lie where they were thrown do not count."""
    items = weapons.put_down(sheet).items
    stacks: list[Stack[SixTenGoods]] = [
        Stack(Money(), sheet.shells),
        *(Stack(Belonging(item), items.count(item)) for item in dict.fromkeys(items)),
        Stack(ArmorPiece(), sheet.gear.armor),
        Stack(ThrowingWeapon(), weapons.left_to_throw(sheet)),
        *(Stack(Dose(herb), doses) for herb, doses in pouch.held(sheet).items()),
        Stack(Meal(), sheet.meals),
    ]
    return [stack for stack in stacks if stack.number > 0]


def gain(sheet: Pc, goods: SixTenGoods, number: int, fighting: bool = False) -> Pc:
    """An unarmed PC takes a weapon in hand, except in an encounter, where that takes a set."""
    gear = sheet.gear
    match goods:
        case Money():
            return sheet.but(shells=sheet.shells + number)
        case Belonging(item=item):
            if item.is_weapon and gear.weapon is WeaponQuality.NONE and not fighting:
                sheet = weapons.take_in_hand(sheet.but(items=(*sheet.items, item)), item)
                number -= 1
            if number and len(sheet.items) + number > MAX_ITEMS:
                raise RuleError(f"a sheet holds at most {MAX_ITEMS} items")
            return sheet.but(items=sheet.items + (item,) * number)
        case ArmorPiece():
            if fighting:
                raise RuleError("armor cannot be put on during an encounter")
            if gear.armor + number > MAX_ARMOR:
                raise RuleError(f"nobody wears more than {MAX_ARMOR} pieces of armor")
            return sheet.but(gear=gear.but(armor=gear.armor + number))
        case ThrowingWeapon():
            if gear.missiles + number > MAX_MISSILES:
                raise RuleError(f"nobody carries more than {MAX_MISSILES} throwing weapons")
            return sheet.but(gear=gear.but(missiles=gear.missiles + number))
        case Dose(herb=herb, mistaken=mistaken):
            return pouch.with_doses(sheet, herb, number, mistaken)
        case Meal():
            return pouch.with_meals(sheet, number)
        case _:
            assert_never(goods)


def part_with(sheet: Pc, goods: SixTenGoods, number: int) -> tuple[Pc, list[Stack[SixTenGoods]]]:
    """Also gives what has really left the sheet, which the player may not know."""
    if number > dict(carried(sheet)).get(goods, 0):
        raise RuleError("There are not that many on the sheet.", "number")
    gear = sheet.gear
    match goods:
        case Money():
            after = sheet.but(shells=sheet.shells - number)
        case Belonging(item=item):
            after = _without_items(sheet, item, number)
        case ArmorPiece():
            after = sheet.but(gear=gear.but(armor=gear.armor - number))
        case ThrowingWeapon():
            after = sheet.but(gear=gear.but(missiles=gear.missiles - number))
        case Dose(herb=herb):
            return _without_doses(sheet, herb, number)
        case Meal():
            after = pouch.with_meals(sheet, -number)
        case _:
            assert_never(goods)
    return after, [Stack(goods, number)]


def _without_items(sheet: Pc, item: Item, number: int) -> Pc:
    """The weapon in hand goes last."""
    if sheet.items.count(item) < number:
        sheet = weapons.put_down(sheet)
    items = list(sheet.items)
    for _ in range(number):
        items.remove(item)
    return sheet.but(items=tuple(items))


def _without_doses(sheet: Pc, herb: AnyHerb, number: int) -> tuple[Pc, list[Stack[SixTenGoods]]]:
    false = min(number, sheet.mistaken) if pouch.next_is_mistaken(sheet, herb) else 0
    sheet = pouch.with_doses(sheet, herb, -false, mistaken=True)
    sheet = pouch.with_doses(sheet, herb, false - number)
    stacks: list[Stack[SixTenGoods]] = [
        Stack(Dose(herb, mistaken=True), false),
        Stack(Dose(herb), number - false),
    ]
    return sheet, [stack for stack in stacks if stack.number]
