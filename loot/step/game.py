"""Silver, items, weapons, armor and shields, as loot."""

from typing import Any, assert_never

from django.forms import Field

from campaigns.models import Campaign
from characters.step.house_tables import tables_of
from characters.step.sheets import described
from loot.game import Description, GameLoot
from loot.step import forms
from rules.loot import Money, Stack
from rules.step import goods as rules
from rules.step.goods import ArmorItem, PlainItem, ShieldItem, StepGoods, WeaponItem
from rules.step.sheet import StepSheet
from rules.step.tables import Armor, Shield, Weapon


def _of_gear(row: Weapon | Armor | Shield, sort: str, icon: str) -> Description:
    figures = described(row)
    return Description(f"{icon}:{row.key}:{figures}", row.name, sort, icon, figures, is_named=True)


class StepLoot(GameLoot[StepSheet, StepGoods]):
    goods_type = StepGoods
    money_name = "Silver"
    form_template = "loot/step/_fields.html"

    def money(self, amount: int | str) -> str:
        return f"{amount} silver"

    def describe(self, campaign: Campaign, goods: StepGoods) -> Description:
        goods = rules.current(goods, tables_of(campaign))
        match goods:
            case Money():
                return Description("money", self.money_name, "Money", "coins")
            case PlainItem(name=name):
                return Description(f"item:{name}", name, "Item", "package", is_named=True)
            case WeaponItem(row=weapon):
                return _of_gear(weapon, "Weapon", "sword")
            case ArmorItem(row=armor):
                return _of_gear(armor, "Armor", "shirt")
            case ShieldItem(row=shield):
                return _of_gear(shield, "Shield", "shield")
            case _:
                assert_never(goods)

    def is_arms(self, goods: StepGoods) -> bool:
        return rules.is_arms(goods)

    def carried(self, campaign: Campaign, sheet: StepSheet) -> list[Stack[StepGoods]]:
        return rules.carried(sheet, tables_of(campaign))

    def in_the_way(
        self, campaign: Campaign, sheet: StepSheet, goods: StepGoods
    ) -> StepGoods | None:
        return rules.in_the_way(sheet, goods, tables_of(campaign))

    def gain(
        self, campaign: Campaign, sheet: StepSheet, stack: Stack[StepGoods], fighting: bool
    ) -> StepSheet:
        return rules.gain(sheet, stack.goods, stack.number, tables_of(campaign), fighting)

    def part_with(
        self, campaign: Campaign, sheet: StepSheet, stack: Stack[StepGoods]
    ) -> tuple[StepSheet, list[Stack[StepGoods]]]:
        return rules.part_with(sheet, stack.goods, stack.number, tables_of(campaign)), [stack]

    def form_fields(self, campaign: Campaign, goods: StepGoods | None) -> dict[str, Field]:
        tables = tables_of(campaign)
        return forms.fields(tables, rules.current(goods, tables) if goods else None)

    def from_form(self, campaign: Campaign, values: dict[str, Any]) -> StepGoods:
        return forms.goods_from(tables_of(campaign), values)


LOOT = StepLoot()
