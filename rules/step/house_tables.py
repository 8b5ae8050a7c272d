"""What a campaign may make of the tables."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from rules.errors import RuleError
from rules.state import State
from rules.step.creation import ATTRIBUTE_RANGE, MOST_AT_FIRST
from rules.step.rows import Row
from rules.step.sheet import StepSheet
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
    Options,
    Rung,
    Shield,
    StepModifier,
    StepSkill,
    Tables,
    Weapon,
    WoundLevel,
    find,
)

MAX_ROWS = 60
MAX_NAME = 40
MAX_DIFFICULTY = 99
NOT_IN_NAMES = ";+()"  # which a spreadsheet's cells use to list gear and Skills


@dataclass(frozen=True)
class HouseTableColumn:
    field: str
    heading: str
    lowest: int = 0  # of a number
    highest: int = 0


@dataclass(frozen=True)
class HouseTableLayout:
    title: str
    row: type[State]
    columns: tuple[HouseTableColumn, ...]
    needed: tuple[str, ...] = ()  # the rules call on these by name
    fixed: bool = False  # no row can be added or removed
    note: str = ""

    @property
    def is_named(self) -> bool:
        return issubclass(self.row, Row)


_SPENDABLE = [len(Attribute) * rating for rating in ATTRIBUTE_RANGE]
_NAME_COLUMN = HouseTableColumn("name", "Name")
_HINDRANCE_COLUMNS = (
    HouseTableColumn("reflexes", "Reflexes", -9, 0),
    HouseTableColumn("coordination", "Coordination", -9, 0),
)

LAYOUTS = {
    "ladder": HouseTableLayout(
        "The Step ladder",
        Rung,
        (HouseTableColumn("dice", "Dice"),),
        note="Above the last Step here, the faces total twice the Step plus 2.",
    ),
    "difficulties": HouseTableLayout(
        "Difficulties",
        Difficulty,
        (_NAME_COLUMN, HouseTableColumn("number", "Equal or beat", 1, MAX_DIFFICULTY)),
        (EASY, AVERAGE, DESPERATE, HEROIC),
        note="The book gives Easy as 2 and Average as 4.",
    ),
    "modifiers": HouseTableLayout(
        "Modifiers",
        StepModifier,
        (
            _NAME_COLUMN,
            HouseTableColumn("difficulty", "Difficulty", -20, 20),
            HouseTableColumn("steps", "Steps", -9, 9),
        ),
        (MOVING,),
        note="The book gives the +2 for a moving target.",
    ),
    "wounds": HouseTableLayout(
        "Wounds",
        WoundLevel,
        (
            _NAME_COLUMN,
            HouseTableColumn("margin", "From a margin of", 1, MAX_DIFFICULTY),
            HouseTableColumn("steps", "Steps", -9, 0),
            HouseTableColumn("half_move", "Half Move"),
            HouseTableColumn("days", "Days of rest", 0, 365),
        ),
        fixed=True,
        note="The book gives the six names. The first level’s penalty lasts through the next "
        "round, the fifth cannot act, and 0 days of rest means the end of a scene.",
    ),
    "weapons": HouseTableLayout(
        "Weapons",
        Weapon,
        (
            _NAME_COLUMN,
            HouseTableColumn("steps", "Steps of damage", 0, 30),
            HouseTableColumn("style", "Attack"),
            HouseTableColumn("flat", "Without Physique"),
            HouseTableColumn("loads", "Needs loading"),
        ),
        (UNARMED,),
    ),
    "armor": HouseTableLayout(
        "Armor",
        Armor,
        (
            _NAME_COLUMN,
            HouseTableColumn("toughness", "Toughness", 0, 30),
            *_HINDRANCE_COLUMNS,
            HouseTableColumn("blows", "Against blows"),
            HouseTableColumn("missiles", "Against missiles"),
            HouseTableColumn("fire", "Against fire"),
        ),
    ),
    "shields": HouseTableLayout(
        "Shields",
        Shield,
        (
            _NAME_COLUMN,
            HouseTableColumn("block", "Block", 0, 30),
            *_HINDRANCE_COLUMNS,
            HouseTableColumn("large", "No minimum against missiles"),
        ),
    ),
    "skills": HouseTableLayout(
        "Skills",
        StepSkill,
        (_NAME_COLUMN, HouseTableColumn("attribute", "Attribute")),
        (DODGE, MELEE, SHIELD, UNARMED, RANGED, RUNNING),
        note="The book pairs Dodge, Melee Weapon, Shield and Running with their Attributes.",
    ),
    "options": HouseTableLayout(
        "Options",
        Options,
        (
            HouseTableColumn("most_actions", "Most actions a round (0 for no limit)", 0, 20),
            HouseTableColumn("size_changes_damage", "Size changes damage"),
            HouseTableColumn("cruel", "A botched Toughness roll costs one more Wound"),
            HouseTableColumn("attribute_points", "Attribute points of a new PC", *_SPENDABLE),
            HouseTableColumn("skill_points", "Skill points of a new PC", 0, 60),
            HouseTableColumn("move", "Move of a new character, in yards", 1, 99),
            HouseTableColumn("session_xp", "XP for a game session", 0, 99),
            HouseTableColumn("skill_cost", "A Skill costs its new rating times", 1, 20),
            HouseTableColumn("attribute_cost", "An Attribute costs its new rating times", 1, 20),
        ),
        fixed=True,
        note="The book leaves the first three to the GM. For a limit, it suggests 3 actions.",
    ),
}


def rows_of(tables: Tables, key: str) -> tuple[Any, ...]:
    found = getattr(tables, key)
    return found if isinstance(found, tuple) else (found,)


def is_default(tables: Tables, key: str) -> bool:
    return as_shown(tables, key) == as_shown(DEFAULTS, key)


def as_shown(tables: Tables, key: str) -> list[tuple[Any, ...]]:
    """The cells, without the rows' ids."""
    fields = [column.field for column in LAYOUTS[key].columns]
    return [tuple(getattr(row, field) for field in fields) for row in rows_of(tables, key)]


def with_rows(tables: Tables, key: str, rows: Sequence[Any]) -> Tables:
    return with_tables(tables, {key: rows})


def with_tables(tables: Tables, rows_by_key: Mapping[str, Sequence[Any]]) -> Tables:
    for key, rows in rows_by_key.items():
        check_rows(key, rows)
        tables = tables.but(**{key: rows[0] if key == "options" else tuple(rows)})
    _check(tables)
    return tables


def check_rows(key: str, rows: Sequence[Any]) -> None:
    layout = LAYOUTS[key]
    if layout.fixed and len(rows) != len(rows_of(DEFAULTS, key)):
        raise RuleError(f"{layout.title}: no row of this table can be added or removed.")
    if len(rows) > MAX_ROWS:
        raise RuleError(f"A table has at most {MAX_ROWS} rows.")
    if layout.is_named:
        _check_names(layout, rows)


def _check_names(layout: HouseTableLayout, rows: Sequence[Row]) -> None:
    times = Counter(row.name.casefold() for row in rows)
    for row in rows:
        if times[row.name.casefold()] > 1:
            raise RuleError(f"Two rows are called {row.name}.")
        if set(row.name) & set(NOT_IN_NAMES):
            raise RuleError(f"“{row.name}”: a name cannot hold any of {' '.join(NOT_IN_NAMES)}")
    if len({row.key for row in rows}) < len(rows):
        raise RuleError(f"{layout.title}: two rows have the same id.")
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


def carried_over(sheet: StepSheet, key: str, rows: Mapping[str, Any]) -> StepSheet:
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
