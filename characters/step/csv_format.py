"""Step GMCs as the rows of a spreadsheet."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from django.core.exceptions import ValidationError

from campaigns.forms import NameField, NumberField
from characters.spreadsheets import whole_number
from rules.errors import RuleError
from rules.step import sheet_text
from rules.step.sheet import ADULT, MAX_MOVE, MAX_RATING, StepSheet
from rules.step.tables import Attribute, Tables

T = TypeVar("T")

COLUMNS = {
    "name": ("Name", "GMC", "NPC", "Character"),
    **{each.value: (each.label,) for each in Attribute},
    "size": ("Size",),
    "move": ("Move",),
    "skills": ("Skills", "Skill"),
    "weapons": ("Weapons", "Weapon"),
    "armor": ("Armor", "Armour"),
    "shield": ("Shield",),
    "notes": ("Notes", "Description"),
}
REQUIRED = ("name", *(each.value for each in Attribute))


def cells(sheet: StepSheet, tables: Tables) -> dict[str, str]:
    numbers = {each.value: sheet.attributes[each] for each in Attribute}
    numbers |= {"size": sheet.size, "move": sheet.move}
    written = {name: str(number) for name, number in numbers.items()}
    return written | sheet_text.written(sheet, tables)


def read(row: Mapping[str, str], tables: Tables) -> tuple[str, StepSheet]:
    def cell(name: str, parse: Callable[[str], T]) -> T:
        text = row.get(name, "").strip()
        try:
            return parse(text)
        except (RuleError, ValidationError) as error:
            reason = error.messages[0] if isinstance(error, ValidationError) else error
            given = f"“{text[:40]}”" if text else "empty"
            raise RuleError(f"{COLUMNS[name][0]} is {given}. {reason}") from None

    def number(name: str, lowest: int, highest: int, usual: object = "") -> int:
        def parse(text: str) -> int:
            return int(NumberField(lowest, highest).clean(whole_number(text) or usual))

        return cell(name, parse)

    name = cell("name", NameField().clean)
    sheet = StepSheet(
        is_gmc=True,
        attributes={each: number(each, 1, MAX_RATING) for each in Attribute},
        size=number("size", 0, MAX_RATING, ADULT),
        move=number("move", 1, MAX_MOVE, tables.options.move),
        skills=cell("skills", lambda text: sheet_text.skills(text, tables)),
        weapons=cell("weapons", lambda text: sheet_text.weapons(text, tables)),
        armor=cell("armor", lambda text: sheet_text.armor(text, tables)),
        shield=cell("shield", lambda text: sheet_text.shield(text, tables)),
    )
    return name, sheet
