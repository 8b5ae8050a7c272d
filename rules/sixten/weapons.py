"""Taking a weapon in hand, putting it down, and counting those that have been thrown."""

from rules.errors import RuleError
from rules.sixten.conditions import Condition, ConditionKind
from rules.sixten.dice import Pool
from rules.sixten.sheet import WEAPON_DICE, Item, Pc, Sheet, WeaponQuality
from rules.sixten.skills import Scope, Skill
from rules.wording import counted

FOR_BATTLE = Scope(skill=Skill.BATTLE)
QUALITIES = {Pool(): WeaponQuality.PLAIN} | {dice: each for each, dice in WEAPON_DICE.items()}


def take_in_hand(sheet: Pc, item: Item) -> Pc:
    """The weapon that the PC had takes its place among the belongings."""
    if item not in sheet.items or not item.is_weapon:
        raise RuleError(f"{item.name} is not a weapon among the belongings.")
    items = list(put_down(sheet).items)
    items.remove(item)
    armed = sheet.gear.but(weapon=QUALITIES[item.dice], weapon_name=item.name, sheathed=False)
    return sheet.but(gear=armed, items=tuple(items))


def put_down(sheet: Pc) -> Pc:
    """The weapon goes among the belongings, from where it can be taken in hand again."""
    gear = sheet.gear
    if gear.weapon is WeaponQuality.NONE:
        return sheet
    name = gear.weapon_name or gear.weapon_label
    item = Item(name, WEAPON_DICE.get(gear.weapon, Pool()), FOR_BATTLE)
    unarmed = gear.but(weapon=WeaponQuality.NONE, weapon_name="", sheathed=False)
    return sheet.but(gear=unarmed, items=(*sheet.items, item))


def _thrown_so_far(sheet: Sheet) -> int:
    return sum(each.points for each in sheet.conditions if each.kind is ConditionKind.THROWN)


def left_to_throw(sheet: Sheet) -> int:
    """The throwing weapons, less those that were thrown outside an encounter."""
    return max(0, sheet.gear.missiles - _thrown_so_far(sheet))


def thrown(sheet: Sheet, number: int) -> Condition:
    """The count of thrown weapons, once this many more have gone."""
    total = _thrown_so_far(sheet) + number
    return Condition(ConditionKind.THROWN, name=f"{counted(total, 'weapon')} thrown", points=total)
