"""The fields that say what a piece of loot is. They offer what the sheet's own forms do."""

from collections.abc import Mapping
from typing import Any, assert_never

from django import forms

from campaigns.forms import EnumField
from campaigns.models import Campaign
from characters.sixten.rulebook import rulebook_of
from characters.sixten.sheet_forms import BONUSES, SCOPES
from rules.errors import RuleError
from rules.loot import Money
from rules.sixten.dice import Pool
from rules.sixten.goods import ArmorPiece, Belonging, Dose, Meal, SixTenGoods, ThrowingWeapon
from rules.sixten.herbs import AnyHerb, Herb, looks_like
from rules.sixten.sheet import Item, purposes
from rules.sixten.skills import Scope
from rules.sixten.weapons import FOR_BATTLE, QUALITIES
from rules.state import LabelledEnum


class Sort(LabelledEnum):
    ITEM = "item"
    SHELLS = "shells"
    WEAPON = "weapon"
    ARMOR = "armor"
    MISSILES = "missiles"
    HERB = "herb"
    MEALS = "meals"


SORT_LABELS = {
    Sort.ITEM: "An item",
    Sort.SHELLS: "Shells",
    Sort.WEAPON: "A weapon",
    Sort.ARMOR: "A shield, a helmet or body armor",
    Sort.MISSILES: "Throwing weapons",
    Sort.HERB: "Doses of a herb",
    Sort.MEALS: "Thin meals",
}


def _sort_of(goods: SixTenGoods | None) -> Sort:
    match goods:
        case None:
            return Sort.ITEM
        case Money():
            return Sort.SHELLS
        case Belonging(item=item):
            return Sort.WEAPON if item.is_weapon else Sort.ITEM
        case ArmorPiece():
            return Sort.ARMOR
        case ThrowingWeapon():
            return Sort.MISSILES
        case Dose():
            return Sort.HERB
        case Meal():
            return Sort.MEALS
        case _:
            assert_never(goods)


def _menu(label: str, options: Mapping[str, tuple[str, Any]], chosen: Any) -> forms.Field:
    """`options` has the words and the meaning of each value that can be posted."""
    return forms.TypedChoiceField(
        label=label,
        choices=[(value, words) for value, (words, _) in options.items()],
        coerce=lambda value: options[value][1],
        initial=next((value for value, (_, it) in options.items() if it == chosen), ""),
        empty_value=None,
        required=False,
    )


def _scopes(campaign: Campaign, own: Scope | None) -> dict[str, tuple[str, Scope]]:
    """With the item's own, though its category may have left the house rules."""
    scopes = SCOPES | purposes(rulebook_of(campaign).house.categories)
    if own and own not in scopes.values():
        scopes["own"] = own
    return {key: (key if key in SCOPES else str(scope), scope) for key, scope in scopes.items()}


def fields(campaign: Campaign, goods: SixTenGoods | None) -> dict[str, forms.Field]:
    item = goods.item if isinstance(goods, Belonging) else Item("")
    herbs: list[AnyHerb] = list(rulebook_of(campaign).herbs)
    herb = None
    if isinstance(goods, Dose):
        herb = Herb.FALSE_INTOXICANT if goods.mistaken else goods.herb
        herbs.append(herb)
    bonuses = {"": ("No dice", None)} | {name: (name, dice) for name, dice in BONUSES.items()}
    qualities = {
        quality.value: (": ".join(filter(None, (quality.label, dice.as_modifier))), dice)
        for dice, quality in QUALITIES.items()
    }
    herb_menu = {"": ("Choose a herb", None)} | {each.value: (each.label, each) for each in herbs}
    return {
        "sort": EnumField(
            Sort, choices=SORT_LABELS.items(), initial=_sort_of(goods), label="What it is"
        ),
        "dice": _menu("Its dice", bonuses, item.dice),
        "scope": _menu("The rolls that it touches", _scopes(campaign, item.scope), item.scope),
        "quality": _menu("Quality", qualities, item.dice),
        "herb": _menu("Herb", herb_menu, herb),
        "passes": forms.BooleanField(
            label="It passes for a Strong Intoxicant",
            initial=isinstance(goods, Dose) and goods.mistaken,
            required=False,
        ),
    }


def goods_from(values: dict[str, Any]) -> SixTenGoods:
    sort: Sort = values["sort"]
    match sort:
        case Sort.ITEM if values["dice"]:
            return Belonging(Item(values["name"], values["dice"], values["scope"] or Scope()))
        case Sort.ITEM:
            return Belonging(Item(values["name"]))
        case Sort.WEAPON:
            return Belonging(Item(values["name"], values["quality"] or Pool(), FOR_BATTLE))
        case Sort.HERB:
            return _dose(values["herb"], values["passes"])
        case Sort.SHELLS:
            return Money()
        case Sort.ARMOR:
            return ArmorPiece()
        case Sort.MISSILES:
            return ThrowingWeapon()
        case Sort.MEALS:
            return Meal()
        case _:
            assert_never(sort)


def _dose(herb: AnyHerb | None, passes: bool) -> Dose:
    if herb is None:
        raise RuleError("Choose a herb.", "herb")
    if passes and looks_like(herb) != herb:
        return Dose(looks_like(herb), mistaken=True)
    return Dose(herb)
