"""Skills and gear as a line of text, for a stat block, a quick form or a spreadsheet."""

import re
from collections.abc import Iterable

from rules.errors import RuleError
from rules.step.house_tables import MAX_NAME
from rules.step.rows import apart_from
from rules.step.sheet import MAX_RATING, StepSheet, Training
from rules.step.tables import Armor, Attribute, N, Shield, StepSkill, Style, Tables, Weapon, find

MAX_WEAPONS = 12

_CUSTOM_GEAR = re.compile(r"([^+]+?) ?\+ ?([0-9]{1,2})((?: (?:ranged|unarmed|flat|loads))*)", re.I)
_RATED_SKILL = re.compile(r"([^()]+?)(?: ?\((\w+)\))?[ :=]*\+?([0-9]{1,2})")


def _entries(text: str, tables: Tables) -> list[str]:
    """Commas part them too, unless some name has one."""
    names = [each.name for each in tables.skills] + [each.name for each in tables.weapons]
    marks = "[;\n]" if ";" in text or "," in "".join(names) else "[,\n]"
    return [" ".join(each.split()) for each in re.split(marks, text) if each.strip()]


def _rating(digits: str, name: str) -> int:
    if int(digits) > MAX_RATING:
        raise RuleError(f"{name} can be at most {MAX_RATING}.")
    if len(name) > MAX_NAME:
        raise RuleError(f"Keep each name to {MAX_NAME} characters.")
    return int(digits)


def skills(text: str, tables: Tables) -> tuple[Training, ...]:
    found: dict[str, Training] = {}
    for entry in _entries(text, tables):
        match = _RATED_SKILL.fullmatch(entry)
        if not match:
            raise RuleError(f"“{entry[:40]}” needs a rating, as in Dodge 2.")
        name, attribute, digits = match.groups(default="")
        skill = find(tables.skills, name) or _custom_skill(name, attribute, tables)
        if skill.key in found:
            raise RuleError(f"{skill.name} is there twice.")
        rating = _rating(digits, skill.name)
        found[skill.key] = Training(skill.name, skill.attribute, rating, id=skill.id)
    trained = [each for each in found.values() if each.rating]
    return tuple(sorted(trained, key=lambda each: each.name))


def _custom_skill(name: str, attribute: str, tables: Tables) -> StepSkill:
    if attribute.casefold() not in list(Attribute) or name.casefold() in list(Attribute):
        raise RuleError(
            f"There is no Skill called “{name[:40]}”. Name its Attribute, as in Sailing (Will) 2."
        )
    return apart_from(tables.skills, StepSkill(name, Attribute(attribute.casefold())))


def _custom_gear(entry: str, rows: Iterable[N], example: str) -> tuple[str, int, list[str]]:
    match = _CUSTOM_GEAR.fullmatch(entry)
    if not match:
        raise RuleError(f"“{entry[:40]}” is not in the tables. Give its Steps, as in {example}.")
    name, digits, words = match.groups()
    if find(rows, name):
        raise RuleError(f"{name} is in the tables. Leave out the Steps, or give it another name.")
    return name, _rating(digits, name), words.lower().split()


def weapons(text: str, tables: Tables) -> tuple[Weapon, ...]:
    def custom(entry: str) -> Weapon:
        name, steps, words = _custom_gear(entry, tables.weapons, "Claws +2")
        style = next((each for each in Style if each in words), Style.MELEE)
        own = Weapon(name, steps, style, "flat" in words, "loads" in words)
        return apart_from(tables.weapons, own)

    entries = [each for each in _entries(text, tables) if each.casefold() != "none"]
    found = [find(tables.weapons, each) or custom(each) for each in entries]
    if len(found) > MAX_WEAPONS:
        raise RuleError(f"Nobody carries more than {MAX_WEAPONS} weapons.")
    return tuple({each.name.casefold(): each for each in found}.values())


def armor(text: str, tables: Tables) -> Armor | None:
    entry = " ".join(text.split())
    if entry.casefold() in ("", "none"):
        return None
    if found := find(tables.armor, entry):
        return found
    name, toughness, _ = _custom_gear(entry, tables.armor, "Hide +2")
    return apart_from(tables.armor, Armor(name, toughness))


def shield(text: str, tables: Tables) -> Shield | None:
    entry = " ".join(text.split())
    if entry.casefold() in ("", "none"):
        return None
    if found := find(tables.shields, entry):
        return found
    name, block, _ = _custom_gear(entry, tables.shields, "Door +2")
    return apart_from(tables.shields, Shield(name, block))


def written(sheet: StepSheet, tables: Tables) -> dict[str, str]:
    """The sheet's skills, weapons, armor and shield, as the functions of those names read them."""

    def skill(each: Training) -> str:
        attribute = "" if find(tables.skills, each.name) else f" ({each.attribute.label})"
        return f"{each.name}{attribute} {each.rating}"

    def gear(rows: Iterable[N], name: str, steps: int, *words: str) -> str:
        return name if find(rows, name) else " ".join([f"{name} +{steps}", *words])

    def weapon(each: Weapon) -> str:
        words = []
        if each.style is not Style.MELEE:
            words.append(each.style.value)
        if each.flat:
            words.append("flat")
        if each.loads:
            words.append("loads")
        return gear(tables.weapons, each.name, each.steps, *words)

    worn = sheet.armor
    held = sheet.shield
    return {
        "skills": "; ".join(map(skill, sheet.skills)),
        "weapons": "; ".join(map(weapon, sheet.weapons)),
        "armor": gear(tables.armor, worn.name, worn.toughness) if worn else "",
        "shield": gear(tables.shields, held.name, held.block) if held else "",
    }
