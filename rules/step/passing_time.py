"""What time does to a sheet: rest heals Wounds, and conditions run out."""

from rules.clock import DAY, Happening, Pace, Span, TimeNote
from rules.step import wounds
from rules.step.sheet import StepCondition, StepSheet
from rules.step.tables import Tables
from rules.step.tasks import AFFLICTIONS, StepTaskKind

HORROR = AFFLICTIONS[StepTaskKind.HORROR].name
PAIN = AFFLICTIONS[StepTaskKind.PAIN].name


def live_through(
    who: int, sheet: StepSheet, span: Span, in_scene: bool, tables: Tables
) -> tuple[StepSheet, list[TimeNote]]:
    """`who` is the id that the notes name."""
    if sheet.fate:
        return sheet, []
    later = [(each, _later(each, span, in_scene)) for each in sheet.conditions]
    notes = [
        TimeNote(who, Happening.ENDS, each.name, bool(each.secret))
        for each, left in later
        if left is None
    ]
    rested = _rested(sheet, span, in_scene, tables)
    if rested.wounds != sheet.wounds:
        notes.append(TimeNote(who, Happening.BECOMES, wounds.level_name(rested.wounds, tables)))
    return rested.but(conditions=tuple(left for _, left in later if left)), notes


def _later(condition: StepCondition, span: Span, in_scene: bool) -> StepCondition | None:
    """None if it ends."""
    if condition.for_the_scene and span.ends_the_scene(in_scene):
        return None
    if condition.minutes:
        left = condition.minutes - span.minutes
        return condition.but(minutes=left) if left > 0 else None
    is_left_behind = _is_horror(condition) and not in_scene
    return None if is_left_behind or (condition.name == PAIN and span.nights) else condition


def _is_horror(condition: StepCondition) -> bool:
    return condition.name == HORROR and condition.for_the_scene


def _rested(sheet: StepSheet, span: Span, in_scene: bool, tables: Tables) -> StepSheet:
    """Every minute of rest counts, until they make a day or a new Wound comes."""
    if not sheet.wounds:
        return sheet
    minutes = 0 if span.pace is Pace.RESTLESS else span.minutes
    days, minutes = divmod(sheet.rested_minutes + minutes, DAY)
    if days or span.ends_the_scene(in_scene):
        sheet = wounds.after_rest(sheet, tables, days)
    return sheet.but(rested_minutes=minutes if sheet.wounds else 0)


def on_entering(sheet: StepSheet) -> StepSheet:
    """Horror lasts while its cause is there, and that was before this scene."""
    return sheet.but(conditions=tuple(each for each in sheet.conditions if not _is_horror(each)))
