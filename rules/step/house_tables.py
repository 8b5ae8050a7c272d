"""What a campaign may make of the tables."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from rules.errors import RuleError
from rules.state import State
from rules.step import tables as t
from rules.step.creation import ATTRIBUTE_RANGE, MOST_AT_FIRST
from rules.step.sheet import StepSheet
from rules.step.tables import DEFAULTS, Attribute, Tables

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


_SPENDABLE = [len(Attribute) * rating for rating in ATTRIBUTE_RANGE]
_NAME = HouseTableColumn("name", "Name")
_HINDERS = (
    HouseTableColumn("reflexes", "Reflexes", -9, 0),
    HouseTableColumn("coordination", "Coordination", -9, 0),
)

LAYOUTS = {
    "ladder": HouseTableLayout(
        "The Step ladder",
        t.Rung,
        (HouseTableColumn("dice", "Dice"),),
        note="Above the last Step here, the faces total twice the Step plus 2.",
    ),
    "difficulties": HouseTableLayout(
        "Difficulties",
        t.Difficulty,
        (_NAME, HouseTableColumn("number", "Equal or beat", 1, MAX_DIFFICULTY)),
        (t.EASY, t.AVERAGE, t.DESPERATE, t.HEROIC),
        note="The book gives Easy as 2 and Average as 4.",
    ),
    "modifiers": HouseTableLayout(
        "Modifiers",
        t.StepModifier,
        (
            _NAME,
            HouseTableColumn("difficulty", "Difficulty", -20, 20),
            HouseTableColumn("steps", "Steps", -9, 9),
        ),
        (t.MOVING,),
        note="The book gives the +2 for a moving target.",
    ),
    "wounds": HouseTableLayout(
        "Wounds",
        t.WoundLevel,
        (
            _NAME,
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
        t.Weapon,
        (
            _NAME,
            HouseTableColumn("steps", "Steps of damage", 0, 30),
            HouseTableColumn("style", "Attack"),
            HouseTableColumn("flat", "Without Physique"),
            HouseTableColumn("loads", "Needs loading"),
        ),
        (t.UNARMED,),
    ),
    "armor": HouseTableLayout(
        "Armor",
        t.Armor,
        (
            _NAME,
            HouseTableColumn("toughness", "Toughness", 0, 30),
            *_HINDERS,
            HouseTableColumn("blows", "Against blows"),
            HouseTableColumn("missiles", "Against missiles"),
            HouseTableColumn("fire", "Against fire"),
        ),
    ),
    "shields": HouseTableLayout(
        "Shields",
        t.Shield,
        (
            _NAME,
            HouseTableColumn("block", "Block", 0, 30),
            *_HINDERS,
            HouseTableColumn("large", "No minimum against missiles"),
        ),
    ),
    "skills": HouseTableLayout(
        "Skills",
        t.StepSkill,
        (_NAME, HouseTableColumn("attribute", "Attribute")),
        (t.DODGE, t.MELEE, t.SHIELD, t.UNARMED, t.RANGED, t.RUNNING),
        note="The book pairs Dodge, Melee Weapon, Shield and Running with their Attributes.",
    ),
    "options": HouseTableLayout(
        "Options",
        t.Options,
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
    return rows_of(tables, key) == rows_of(DEFAULTS, key)


def with_rows(tables: Tables, key: str, rows: Sequence[Any]) -> Tables:
    layout = LAYOUTS[key]
    if layout.fixed and len(rows) != len(rows_of(DEFAULTS, key)):
        raise RuleError("No row of this table can be added or removed.")
    if len(rows) > MAX_ROWS:
        raise RuleError(f"A table has at most {MAX_ROWS} rows.")
    if _NAME in layout.columns:
        _check_names(layout, rows)
    changed = tables.but(**{key: rows[0] if key == "options" else tuple(rows)})
    _check(changed)
    return changed


def _check_names(layout: HouseTableLayout, rows: Sequence[t.HasName]) -> None:
    times = Counter(row.name.casefold() for row in rows)
    for row in rows:
        if times[row.name.casefold()] > 1:
            raise RuleError(f"Two rows are called {row.name}.")
        if set(row.name) & set(NOT_IN_NAMES):
            raise RuleError(f"“{row.name}”: a name cannot hold any of {' '.join(NOT_IN_NAMES)}")
    for name in layout.needed:
        if not t.find(rows, name):
            raise RuleError(f"The rules call on “{name}”, so it has to stay, under that name.")


def _check(tables: Tables) -> None:
    for lesser, worse in pairwise(tables.wounds):
        if worse.margin <= lesser.margin:
            raise RuleError(f"{worse.name} needs a higher margin than {lesser.name}.")
    for easier, harder in pairwise(LAYOUTS["difficulties"].needed):
        if tables.difficulty(harder) < tables.difficulty(easier):
            raise RuleError(f"{harder} cannot be lower than {easier}.")
    for attribute in Attribute:
        if t.find(tables.skills, attribute):
            raise RuleError(f"{attribute.label} is an Attribute. Give the Skill another name.")
    if tables.options.skill_points > MOST_AT_FIRST * len(tables.skills):
        raise RuleError(
            f"{len(tables.skills)} Skills cannot take {tables.options.skill_points} points."
        )


def carried_over(sheet: StepSheet, key: str, rows: Mapping[str, Any]) -> StepSheet:
    """`rows` has, by the old name, what each row that was renamed or removed now stands for."""

    def now(thing: Any) -> Any:
        return thing and rows.get(thing.name.casefold(), thing)

    if key == "skills":
        blank = sheet.but(skills=())
        for each in sheet.skills:
            skill = now(each)
            blank = blank.with_rating(skill, max(each.rating, blank.rating(skill.name)))
        return blank
    if key == "weapons":
        return sheet.but(weapons=tuple(dict.fromkeys(map(now, sheet.weapons))))
    if key == "armor":
        return sheet.but(armor=now(sheet.armor))
    return sheet.but(shield=now(sheet.shield)) if key == "shields" else sheet
