"""Shells, items with dice, weapons, armor, herbs and food, as loot."""

from typing import Any, assert_never

from django.forms import Field

from campaigns.models import Campaign
from loot.game import Description, GameLoot
from loot.sixten import forms
from rules.loot import Money, Stack
from rules.sixten import goods as rules
from rules.sixten.goods import ArmorPiece, Belonging, Dose, Meal, SixTenGoods, ThrowingWeapon
from rules.sixten.sheet import Item, Pc
from rules.sixten.weapons import QUALITIES


def _of_item(item: Item) -> Description:
    bonus = item.dice.as_modifier
    if item.is_weapon:
        figures = ", ".join(filter(None, (QUALITIES[item.dice].label, bonus)))
        return Description(f"weapon:{item}", item.name, "Weapon", "sword", figures, is_named=True)
    figures = f"{bonus} to {item.scope}" if item.scope and bonus else ""
    return Description(f"item:{item}", item.name, "Item", "package", figures, is_named=True)


class SixTenLoot(GameLoot[Pc, SixTenGoods]):
    goods_type = SixTenGoods
    money_name = "Shells"
    form_template = "loot/sixten/_fields.html"

    def money(self, amount: int | str) -> str:
        return "1 shell" if str(amount) == "1" else f"{amount} shells"

    def describe(self, campaign: Campaign, goods: SixTenGoods) -> Description:
        match goods:
            case Money():
                return Description("money", self.money_name, "Money", "coins")
            case Belonging(item=item):
                return _of_item(item)
            case ArmorPiece():
                return Description("armor", "Piece of armor", "Armor", "shield", "Stops 1 a hit")
            case ThrowingWeapon():
                return Description("missile", "Throwing weapon", "Throwing weapon", "axe")
            case Dose(herb=herb):
                return Description(f"dose:{herb.value}", herb.label, "Herb", "leaf")
            case Meal():
                return Description("meal", "Thin meal", "Food", "wheat")
            case _:
                assert_never(goods)

    def secret_of(self, goods: SixTenGoods) -> str:
        return "Really False" if isinstance(goods, Dose) and goods.mistaken else ""

    def is_arms(self, goods: SixTenGoods) -> bool:
        return rules.is_arms(goods)

    def carried(self, campaign: Campaign, sheet: Pc) -> list[Stack[SixTenGoods]]:
        return rules.carried(sheet)

    def gain(self, campaign: Campaign, sheet: Pc, stack: Stack[SixTenGoods], fighting: bool) -> Pc:
        return rules.gain(sheet, stack.goods, stack.number, fighting)

    def part_with(
        self, campaign: Campaign, sheet: Pc, stack: Stack[SixTenGoods]
    ) -> tuple[Pc, list[Stack[SixTenGoods]]]:
        return rules.part_with(sheet, stack.goods, stack.number)

    def form_fields(self, campaign: Campaign, goods: SixTenGoods | None) -> dict[str, Field]:
        return forms.fields(campaign, goods)

    def from_form(self, campaign: Campaign, values: dict[str, Any]) -> SixTenGoods:
        return forms.goods_from(values)


LOOT = SixTenLoot()
