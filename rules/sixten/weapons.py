"""Taking a weapon from among a PC's belongings in hand."""

from rules.errors import RuleError
from rules.sixten.dice import Pool
from rules.sixten.sheet import WEAPON_DICE, Item, Pc, WeaponQuality
from rules.sixten.skills import Scope, Skill

FOR_BATTLE = Scope(skill=Skill.BATTLE)
QUALITIES = {Pool(): WeaponQuality.PLAIN} | {dice: each for each, dice in WEAPON_DICE.items()}


def take_in_hand(sheet: Pc, item: Item) -> Pc:
    """The weapon that the PC had takes its place among the belongings."""
    if item not in sheet.items or not item.is_weapon:
        raise RuleError(f"{item.name} is not a weapon among the belongings.")
    gear = sheet.gear
    items = list(sheet.items)
    items.remove(item)
    if gear.weapon is not WeaponQuality.NONE:
        name = gear.weapon_name or gear.weapon_label
        items.append(Item(name, WEAPON_DICE.get(gear.weapon, Pool()), FOR_BATTLE))
    armed = gear.but(weapon=QUALITIES[item.dice], weapon_name=item.name, sheathed=False)
    return sheet.but(gear=armed, items=tuple(items))
