"""The fields that say what a piece of loot is. Gear starts from a row of the campaign's tables."""

from collections.abc import Sequence
from typing import Any, TypeVar, assert_never

from django import forms
from msgspec import UNSET

from campaigns.forms import EnumField, NumberField
from characters.step.sheets import described
from rules.errors import RuleError
from rules.loot import Money
from rules.state import LabelledEnum
from rules.step.goods import ArmorItem, PlainItem, ShieldItem, StepGoods, WeaponItem
from rules.step.house_tables import MAX_NAME
from rules.step.rows import apart_from, by_name
from rules.step.sheet import MAX_RATING
from rules.step.tables import UNARMED, Armor, Shield, Tables, Weapon

Gear = TypeVar("Gear", Weapon, Armor, Shield)


class Sort(LabelledEnum):
    ITEM = "item"
    SILVER = "silver"
    WEAPON = "weapon"
    ARMOR = "armor"
    SHIELD = "shield"


SORT_LABELS = {
    Sort.ITEM: "An item",
    Sort.SILVER: "Silver",
    Sort.WEAPON: "A weapon",
    Sort.ARMOR: "Armor",
    Sort.SHIELD: "A shield",
}
SORTS: dict[type, Sort] = {
    Money: Sort.SILVER,
    WeaponItem: Sort.WEAPON,
    ArmorItem: Sort.ARMOR,
    ShieldItem: Sort.SHIELD,
}


def _like(label: str, rows: Sequence[Gear], own: Gear | None) -> forms.Field:
    by_key = {row.key: row for row in rows if row.name != UNARMED}
    if own:
        by_key[own.key] = own
    return forms.TypedChoiceField(
        label=label,
        choices=[(key, f"{row.name}: {described(row)}") for key, row in by_key.items()],
        coerce=by_key.get,
        initial=own.key if own else None,
        empty_value=None,
        required=False,
    )


def fields(tables: Tables, goods: StepGoods | None) -> dict[str, forms.Field]:
    weapon = goods.row if isinstance(goods, WeaponItem) else None
    armor = goods.row if isinstance(goods, ArmorItem) else None
    shield = goods.row if isinstance(goods, ShieldItem) else None
    sort = SORTS.get(type(goods), Sort.ITEM)
    return {
        "sort": EnumField(Sort, choices=SORT_LABELS.items(), initial=sort, label="What it is"),
        "weapon": _like("Like this weapon", tables.weapons, weapon),
        "armor": _like("Like this armor", tables.armor, armor),
        "shield": _like("Like this shield", tables.shields, shield),
        "steps": NumberField(
            0,
            MAX_RATING,
            required=False,
            label="But with these Steps",
            help_text="Of damage, Toughness or blocking. Leave it empty for the usual.",
        ),
    }


def goods_from(tables: Tables, values: dict[str, Any]) -> StepGoods:
    sort: Sort = values["sort"]
    match sort:
        case Sort.ITEM:
            return PlainItem(values["name"])
        case Sort.SILVER:
            return Money()
        case Sort.WEAPON:
            return WeaponItem(_gear(tables.weapons, values, "steps"))
        case Sort.ARMOR:
            return ArmorItem(_gear(tables.armor, values, "toughness"))
        case Sort.SHIELD:
            return ShieldItem(_gear(tables.shields, values, "block"))
        case _:
            assert_never(sort)


def _gear(rows: Sequence[Gear], values: dict[str, Any], figure: str) -> Gear:
    """A row of the table or, with another name, a thing of its own that is like that row."""
    sort: Sort = values["sort"]
    like: Gear | None = values[sort.value]
    if like is None:
        raise RuleError("Choose what it is like.", sort.value)
    name = values["name"] or like.name
    figures = like if values["steps"] is None else like.but(**{figure: values["steps"]})
    if row := by_name(rows, name):
        if row != figures:
            message = f"{row.name} is in the tables, with other figures. Give this another name."
            raise RuleError(message, "name")
        return row
    if len(name) > MAX_NAME:
        raise RuleError(f"Keep the name of a piece of gear to {MAX_NAME} characters.", "name")
    return apart_from(rows, figures.but(name=name, id=UNSET))
