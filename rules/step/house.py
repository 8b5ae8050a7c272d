"""What a campaign may make of the tables."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from rules.errors import RuleError
from rules.state import State
from rules.step.creation import ATTRIBUTE_RANGE, MOST_AT_FIRST
from rules.step.sheet import Sheet
from rules.step.tables import (
    AVERAGE,
    DEFAULTS,
    DESPERATE,
    DODGE,
    EASY,
    HEROIC,
    MELEE,
    MOVING,
    RANGED,
    RUNNING,
    SHIELD,
    UNARMED,
    Armor,
    Attribute,
    Difficulty,
    HasName,
    Level,
    Modifier,
    Options,
    Rung,
    Shield,
    Skill,
    Tables,
    Weapon,
    find,
)

MAX_ROWS = 60
MAX_NAME = 40
MAX_DIFFICULTY = 99
NOT_IN_NAMES = ";+()"  # which a spreadsheet's cells use to list gear and Skills


@dataclass(frozen=True)
class Column:
    field: str
    heading: str
    lowest: int = 0  # of a number
    highest: int = 0


@dataclass(frozen=True)
class Layout:
    title: str
    row: type[State]
    columns: tuple[Column, ...]
    needed: tuple[str, ...] = ()  # the rules call on these by name
    fixed: bool = False  # no row can be added or removed
    note: str = ""


_SPENDABLE = [len(Attribute) * rating for rating in ATTRIBUTE_RANGE]
_NAME_COLUMN = Column("name", "Name")
_HINDRANCE_COLUMNS = (
    Column("reflexes", "Reflexes", -9, 0),
    Column("coordination", "Coordination", -9, 0),
)

LAYOUTS = {
    "ladder": Layout(
        "The Step ladder",
        Rung,
        (Column("dice", "Dice"),),
        note="Above the last Step here, the faces total twice the Step plus 2.",
    ),
    "difficulties": Layout(
        "Difficulties",
        Difficulty,
        (_NAME_COLUMN, Column("number", "Equal or beat", 1, MAX_DIFFICULTY)),
        (EASY, AVERAGE, DESPERATE, HEROIC),
        note="The book gives Easy as 2 and Average as 4.",
    ),
    "modifiers": Layout(
        "Modifiers",
        Modifier,
        (
            _NAME_COLUMN,
            Column("difficulty", "Difficulty", -20, 20),
            Column("steps", "Steps", -9, 9),
        ),
        (MOVING,),
        note="The book gives the +2 for a moving target.",
    ),
    "wounds": Layout(
        "Wounds",
        Level,
        (
            _NAME_COLUMN,
            Column("margin", "From a margin of", 1, MAX_DIFFICULTY),
            Column("steps", "Steps", -9, 0),
            Column("half_move", "Half Move"),
            Column("days", "Days of rest", 0, 365),
        ),
        fixed=True,
        note="The book gives the six names. The first level’s penalty lasts through the next "
        "round, the fifth cannot act, and 0 days of rest means the end of a scene.",
    ),
    "weapons": Layout(
        "Weapons",
        Weapon,
        (
            _NAME_COLUMN,
            Column("steps", "Steps of damage", 0, 30),
            Column("style", "Attack"),
            Column("flat", "Without Physique"),
            Column("loads", "Needs loading"),
        ),
        (UNARMED,),
    ),
    "armor": Layout(
        "Armor",
        Armor,
        (
            _NAME_COLUMN,
            Column("toughness", "Toughness", 0, 30),
            *_HINDRANCE_COLUMNS,
            Column("blows", "Against blows"),
            Column("missiles", "Against missiles"),
            Column("fire", "Against fire"),
        ),
    ),
    "shields": Layout(
        "Shields",
        Shield,
        (
            _NAME_COLUMN,
            Column("block", "Block", 0, 30),
            *_HINDRANCE_COLUMNS,
            Column("large", "No minimum against missiles"),
        ),
    ),
    "skills": Layout(
        "Skills",
        Skill,
        (_NAME_COLUMN, Column("attribute", "Attribute")),
        (DODGE, MELEE, SHIELD, UNARMED, RANGED, RUNNING),
        note="The book pairs Dodge, Melee Weapon, Shield and Running with their Attributes.",
    ),
    "options": Layout(
        "Options",
        Options,
        (
            Column("most_actions", "Most actions a round (0 for no limit)", 0, 20),
            Column("size_changes_damage", "Size changes damage"),
            Column("cruel", "A botched Toughness roll costs one more Wound"),
            Column("attribute_points", "Attribute points of a new PC", *_SPENDABLE),
            Column("skill_points", "Skill points of a new PC", 0, 60),
            Column("move", "Move of a new character, in yards", 1, 99),
            Column("session_xp", "XP for a game session", 0, 99),
            Column("skill_cost", "A Skill costs its new rating times", 1, 20),
            Column("attribute_cost", "An Attribute costs its new rating times", 1, 20),
        ),
        fixed=True,
        note="The book leaves the first three to the GM. For a limit, it suggests 3 actions.",
    ),
}


def rows_of(tables: Tables, key: str) -> tuple[Any, ...]:
    found = getattr(tables, key)
    return found if isinstance(found, tuple) else (found,)


def is_default(tables: Tables, key: str) -> bool:
    return rows_of(tables, key) == rows_of(DEFAULTS, key)


def with_rows(tables: Tables, key: str, rows: Sequence[Any]) -> Tables:
    layout = LAYOUTS[key]
    if layout.fixed and len(rows) != len(rows_of(DEFAULTS, key)):
        raise RuleError("No row of this table can be added or removed.")
    if len(rows) > MAX_ROWS:
        raise RuleError(f"A table has at most {MAX_ROWS} rows.")
    if _NAME_COLUMN in layout.columns:
        _check_names(layout, rows)
    changed = tables.but(**{key: rows[0] if key == "options" else tuple(rows)})
    _check(changed)
    return changed


def _check_names(layout: Layout, rows: Sequence[HasName]) -> None:
    times = Counter(row.name.casefold() for row in rows)
    for row in rows:
        if times[row.name.casefold()] > 1:
            raise RuleError(f"Two rows are called {row.name}.")
        if set(row.name) & set(NOT_IN_NAMES):
            raise RuleError(f"“{row.name}”: a name cannot hold any of {' '.join(NOT_IN_NAMES)}")
    for name in layout.needed:
        if not find(rows, name):
            raise RuleError(f"The rules call on “{name}”, so it has to stay, under that name.")


def _check(tables: Tables) -> None:
    for lesser, worse in pairwise(tables.wounds):
        if worse.margin <= lesser.margin:
            raise RuleError(f"{worse.name} needs a higher margin than {lesser.name}.")
    for easier, harder in pairwise(LAYOUTS["difficulties"].needed):
        if tables.difficulty(harder) < tables.difficulty(easier):
            raise RuleError(f"{harder} cannot be lower than {easier}.")
    for attribute in Attribute:
        if find(tables.skills, attribute):
            raise RuleError(f"{attribute.label} is an Attribute. Give the Skill another name.")
    if tables.options.skill_points > MOST_AT_FIRST * len(tables.skills):
        raise RuleError(
            f"{len(tables.skills)} Skills cannot take {tables.options.skill_points} points."
        )


def carried_over(sheet: Sheet, key: str, rows: Mapping[str, Any]) -> Sheet:
    """`rows` has, by the old name, what each row that was renamed or removed now stands for."""

    def replacement(thing: Any) -> Any:
        return rows.get(thing.name.casefold(), thing) if thing else None

    if key == "skills":
        retrained = sheet.but(skills=())
        for each in sheet.skills:
            skill = replacement(each)
            retrained = retrained.with_rating(skill, max(each.rating, retrained.rating(skill.name)))
        return retrained
    if key == "weapons":
        return sheet.but(weapons=tuple(dict.fromkeys(map(replacement, sheet.weapons))))
    if key == "armor":
        return sheet.but(armor=replacement(sheet.armor))
    if key == "shields":
        return sheet.but(shield=replacement(sheet.shield))
    return sheet
