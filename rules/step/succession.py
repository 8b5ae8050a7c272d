"""What a change of the tables does to the copies of their rows.

A sheet takes a row's new name. A combat, a waiting roll and a purchase look their rows up by id,
so they change only when a row goes or gives way to another. That way a change can still be undone
after play has gone on.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rules.step.advancement import Advance
from rules.step.combat.state import Combat, CombatantState, PendingAction
from rules.step.house_tables import carried_over, rows_of
from rules.step.row_ids import traced
from rules.step.rows import R, Row, by_key, by_name, look_up, original
from rules.step.sheet import StepSheet
from rules.step.tables import DEFAULTS, StepSkill, Tables
from rules.step.tasks import StepTask

ON_SHEETS = ("skills", "weapons", "armor", "shields")
COPIED = (*ON_SHEETS, "modifiers")


def _copies(sheet: StepSheet, table: str) -> list[Row]:
    held = {
        "skills": sheet.skills,
        "weapons": sheet.weapons,
        "armor": [sheet.armor],
        "shields": [sheet.shield],
    }
    return [each for each in held[table] if each]


def with_current_names(sheet: StepSheet, tables: Tables) -> StepSheet:
    """For a sheet that was written while the rows were called otherwise."""
    for table in ON_SHEETS:
        renamed = {}
        for copy in _copies(sheet, table):
            row = by_key(getattr(tables, table), copy.key)
            if row and row.name != copy.name:
                renamed[copy.name.casefold()] = row
        if renamed:
            sheet = carried_over(sheet, table, renamed)
    return sheet


def heirs(before: tuple[R, ...], after: tuple[R, ...], defaults: tuple[R, ...]) -> dict[str, R]:
    """The row that each has become, by its old id."""
    newcomers = {
        lineage.key: row
        for row, lineage in zip(after, traced(after, defaults), strict=True)
        if not by_key(before, row.key)
    }
    found = {}
    for row, lineage in zip(before, traced(before, defaults), strict=True):
        heir = by_key(after, row.key) or newcomers.get(lineage.key) or by_name(after, row.name)
        if heir:
            found[row.key] = heir
    return found


@dataclass(frozen=True)
class Succession:
    before: Tables
    after: Tables
    # In a table that is reset: the id of the default that a row was, where the GM had to say.
    origins: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def _changed(self) -> dict[str, dict[str, Any]]:
        """The heirs in each changed table of which there are copies."""
        found = {}
        for table in COPIED:
            before, after = getattr(self.before, table), getattr(self.after, table)
            if before != after:
                said = {key: by_key(after, origin) for key, origin in self.origins.items()}
                found[table] = heirs(before, after, getattr(DEFAULTS, table)) | said
        return found

    def renames(self, table: str) -> list[tuple[str, str]]:
        """The old and the new name of each row whose copies take another."""
        pairs = ((row, self.heir(table, row)) for row in rows_of(self.before, table))
        return [(row.name, heir.name) for row, heir in pairs if heir and heir.name != row.name]

    @property
    def concerns_sheets(self) -> bool:
        return any(table in self._changed for table in ON_SHEETS)

    def heir(self, table: str, copy: Row) -> Any:
        """The row that the copy now stands for. None if there is none, or nothing has changed."""
        if table not in self._changed:
            return None
        if row := original(getattr(self.before, table), copy):
            return self._changed[table].get(row.key)
        return original(getattr(self.after, table), copy)

    def _replacement(self, table: str, copy: Row, names_too: bool = False) -> Any:
        """None if the copy will do. One whose row is removed takes its last figures."""
        if table not in self._changed:
            return None
        heir = self.heir(table, copy)
        if heir is None:
            return original(getattr(self.before, table), copy)
        is_renamed = names_too and heir.name != copy.name
        return heir if heir.key != copy.key or is_renamed else None

    def _copy(self, table: str, copy: R) -> R:
        replacement: R | None = self._replacement(table, copy)
        return replacement or copy

    def sheet(self, sheet: StepSheet) -> StepSheet:
        for table in ON_SHEETS:
            replaced = {
                copy.name.casefold(): row
                for copy in _copies(sheet, table)
                if (row := self._replacement(table, copy, names_too=True))
            }
            if replaced:
                sheet = carried_over(sheet, table, replaced)
        return sheet

    def task(self, task: StepTask) -> StepTask:
        task = task.but(modifiers=tuple(self._copy("modifiers", each) for each in task.modifiers))
        if task.fallback is None:
            return task
        skill = self._replacement("skills", Row(name=task.trait, id=task.skill))
        return (
            task.but(trait=skill.name, skill=skill.id, fallback=skill.attribute) if skill else task
        )

    def advance(self, advance: Advance) -> Advance:
        if isinstance(advance.trait, StepSkill):
            return advance.but(trait=self._copy("skills", advance.trait))
        return advance

    def combat(self, combat: Combat) -> Combat:
        missed = combat.missed
        return combat.but(
            stances={who: self._stance(each) for who, each in combat.stances.items()},
            pending=tuple(map(self._pending, combat.pending)),
            missed=missed and missed.but(weapon=self._copy("weapons", missed.weapon)),
        )

    def _pending(self, action: PendingAction) -> PendingAction:
        return action.but(weapon=self._copy("weapons", action.weapon)) if action.weapon else action

    def _stance(self, stance: CombatantState) -> CombatantState:
        aim = stance.aim
        if aim and aim.weapon:
            aim = aim.but(weapon=self._weapon_id(aim.weapon))
        pairing = stance.pairing
        if pairing and pairing.skill:
            pairing = pairing.but(skill=self._copy("skills", pairing.skill))
        return stance.but(
            aim=aim,
            pairing=pairing,
            weapon=self._weapon_id(stance.weapon),
            unloaded=tuple(map(self._weapon_id, stance.unloaded)),
            cover=tuple(self._copy("modifiers", each) for each in stance.cover),
        )

    def _weapon_id(self, held: str) -> str:
        copy = look_up(self.before.weapons, held) or Row(name=held)
        heir = self.heir("weapons", copy)
        return heir.key if heir and heir.key != held.casefold() else held
