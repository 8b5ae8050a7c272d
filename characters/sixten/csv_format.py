"""GMCs as the rows of a spreadsheet."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.datastructures import MultiValueDict

from campaigns.models import Seat
from campaigns.search_text import fold
from characters.sixten import house_flaws
from characters.sixten.gmc_form import BROAD_FLAWS, NARROW_FLAWS, GmcForm
from characters.spreadsheets import whole_number
from rules.errors import RuleError
from rules.sixten.sheet import Sheet, WeaponQuality
from rules.sixten.skills import MAX_SLOTS, Skill

# Each field, with its heading and then any others that are understood.
COLUMNS = {
    "name": ("Name", "GMC", "Character"),
    "deed": ("Deed", "Deeds"),
    "thought": ("Thought",),
    "feeling": ("Feeling",),
    "hp": ("HP", "Hit Points"),
    "skep": ("Skep", "Skepticism", "Scepticism"),
    "eq": ("Eq", "Equilibrium"),
    "weapon": ("Weapon", "Weapon quality"),
    "weapon_name": ("Weapon name", "Weapon’s name"),
    "sheathed": ("Sheathed",),
    "missiles": ("Throwing weapons",),
    "armor": ("Armor", "Armour"),
    "flaws": ("Flaws", "Flaw"),
    "situational_flaw": ("Situational flaw",),
    "love_slots": ("Loves",),
    "love_rating": ("Love", "Love rating"),
    "hate_slots": ("Hates",),
    "hate_rating": ("Hate", "Hate rating"),
    "notes": ("Notes", "Description"),
}
REQUIRED = ("name", "deed", "thought", "feeling")
NUMBERS = (*REQUIRED[1:], "hp", "skep", "eq", "missiles", "armor", "love_rating", "hate_rating")
YES = ("yes", "y", "true", "t", "1", "x", "on")
NO = ("", "no", "n", "false", "f", "0", "off")
WEAPONS = {fold(each): each for each in WeaponQuality} | dict.fromkeys(
    ("no", "unarmed"), WeaponQuality.NONE
)
FLAWS = {fold(name).replace(" ", ""): name for name in BROAD_FLAWS | NARROW_FLAWS}


def cells(sheet: Sheet) -> dict[str, str]:
    slots = {skill: [slot.text for slot in sheet.slots[skill]] for skill in MAX_SLOTS}
    values = GmcForm.values_of(sheet, slots)
    values["flaws"] = "; ".join(map(str, values["held_flaws"]))
    values["sheathed"] = "yes" if values["sheathed"] else "no"
    for skill in (Skill.LOVE, Skill.HATE):
        values[f"{skill}_slots"] = _slots_cell(slots[skill])
    return {
        name: "" if values[name] is None else str(values[name])
        for name in COLUMNS
        if name in values
    }


def _slots_cell(names: list[str]) -> str:
    """A line break in the cell tells the importer not to split it at semicolons."""
    if any(";" in name for name in names):
        return "".join(f"{name}\n" for name in names)
    return "; ".join(names)


def merged(row: Mapping[str, str], had: Mapping[str, str]) -> dict[str, str]:
    """A weapon that is named anew, or taken away, does not keep its old name."""
    renamed = WEAPONS.get(fold(row.get("weapon", "plain"))) in (None, WeaponQuality.NONE)
    if renamed:
        return {**had, "weapon_name": "", **row}
    return {**had, **row}


def form_for(seat: Seat, row: Mapping[str, str]) -> GmcForm:
    """The row as the form would have been filled in, so that both are held to the same rules."""
    data: MultiValueDict[str, Any] = MultiValueDict()
    house, other_flaws = house_flaws.taken_from(row.get("flaws", ""), seat.campaign)
    for name, values in _fields({**row, "flaws": other_flaws}):
        data.setlist(name, values)
    for flaw in house:
        data.appendlist("narrow_flaws", flaw.key)
    form = GmcForm(seat, data, {"held_flaws": house})
    for name, errors in form.errors.items():
        heading = COLUMNS.get(name, (name,))[0]
        given = f"“{row[name][:40]}”" if row.get(name) else "empty"
        reason = "Give a whole number from 0 to 3." if name == "armor" else errors[0]
        raise RuleError(f"{heading} is {given}. {reason}")
    return form


def _fields(row: Mapping[str, str]) -> Iterator[tuple[str, list[str]]]:
    cell = {name: row.get(name, "").strip() for name in COLUMNS}
    for name in NUMBERS:
        cell[name] = whole_number(cell[name])
    cell["armor"] = _armor(cell["armor"])
    cell["weapon"], cell["weapon_name"] = _weapon(cell["weapon"], cell["weapon_name"])
    if fold(cell["sheathed"]) not in YES + NO:
        raise RuleError(f"Sheathed is “{cell['sheathed'][:40]}”. Give yes or no.")
    cell["sheathed"] = "on" if fold(cell["sheathed"]) in YES else ""
    for name in ("love_slots", "hate_slots"):
        if "\n" not in row.get(name, ""):
            cell[name] = cell[name].replace(";", "\n")
    yield from ((name, [value]) for name, value in cell.items())
    flaws = [_flaw(each) for each in re.split(r"[;,\n]", cell["flaws"]) if fold(each)]
    yield "flaws", [flaw for flaw in flaws if flaw in BROAD_FLAWS]
    yield "narrow_flaws", [flaw for flaw in flaws if flaw in NARROW_FLAWS]


def _armor(text: str) -> str:
    if fold(text) in ("", "none"):
        return "0"
    return text.lstrip("0") or "0"


def _weapon(quality: str, name: str) -> tuple[str, str]:
    """A lone "Spear" is a plain weapon of that name."""
    if fold(quality) in WEAPONS:
        return WEAPONS[fold(quality)], name
    if fold(quality) and name:
        raise RuleError(f"Weapon is “{quality[:40]}”. Give none, plain, good or legendary.")
    if fold(quality):
        return WeaponQuality.PLAIN, quality
    if name:
        return WeaponQuality.PLAIN, name
    return WeaponQuality.NONE, ""


def _flaw(text: str) -> str:
    if (found := FLAWS.get(fold(text).replace(" ", ""))) is None:
        raise RuleError(
            f"Flaws has “{text.strip()[:40]}”. Give a Skill, or a category like Athletics (Run); "
            "anything else goes under Situational flaw."
        )
    return found
