"""What a Dodge, a Resist or a Catch holds against blows outside an encounter.

It is a condition, which lapses with its owner's next roll or the scene. So it never piles up.
"""

from typing import TypeVar

from rules.sixten.conditions import Condition, ConditionKind
from rules.sixten.sheet import Gmc, Pc, Sheet
from rules.sixten.thresholds import Threshold
from rules.wording import counted

S = TypeVar("S", Pc, Gmc, Sheet)

MISSILES = "missiles"
NAMES = {Threshold.HP: "Dodging", Threshold.EQ: "Resisting", Threshold.SKEP: "Unconvinced"}


def against(threshold: Threshold, points: int) -> Condition:
    name = f"{NAMES[threshold]}: {counted(points, 'point')} against {threshold.short} damage"
    return Condition(ConditionKind.GUARDED, name=name, subject=threshold.value, points=points)


def catching(d10: int) -> Condition:
    name = f"Ready to catch a missile that comes after {d10}"
    return Condition(ConditionKind.GUARDED, name=name, subject=MISSILES, points=d10)


def _held(sheet: Sheet, subject: str) -> Condition | None:
    guards = (each for each in sheet.conditions if each.kind is ConditionKind.GUARDED)
    return next((each for each in guards if each.subject == subject), None)


def absorb(sheet: Sheet, threshold: Threshold, damage: int) -> tuple[Sheet, int]:
    """The sheet with its points spent, and the damage that is left."""
    guard = _held(sheet, threshold.value)
    if guard is None or damage <= 0:
        return sheet, max(0, damage)
    sheet = sheet.without(guard.is_like)
    if guard.points > damage:
        rest = against(threshold, guard.points - damage).but(secret=guard.secret)
        sheet = sheet.but(conditions=(*sheet.conditions, rest))
    return sheet, max(0, damage - guard.points)


def catch(sheet: Sheet, d10: int) -> Sheet | None:
    """The sheet once it has caught a missile that is thrown on this d10, if it is in time."""
    guard = _held(sheet, MISSILES)
    return sheet.without(guard.is_like) if guard and guard.points < d10 else None


def dropped(sheet: S) -> S:
    return sheet.without(lambda each: each.kind is ConditionKind.GUARDED)
