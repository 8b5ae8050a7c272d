"""A load above Carry, which calls for Stamina as time passes."""

from rules.clock import HOUR, Span
from rules.errors import RuleError
from rules.sixten.capacities import capacities
from rules.sixten.conditions import Condition, ConditionKind
from rules.sixten.sheet import Pc
from rules.sixten.skills import CategoryKind, Skill
from rules.sixten.terms import run_down

# The minutes between rolls, at one, two and three tiers over. The first is the book's 2–3 hours.
INTERVALS = (150, HOUR, 10)
OFF_THEIR_FEET = (ConditionKind.SPENT, ConditionKind.ASLEEP, ConditionKind.DEATH_TRANCE)


def tiers_over(sheet: Pc) -> int:
    able = capacities(sheet)
    limits = (able.carry, *(pounds for pounds, _ in able.overloads[:-1]))
    return sum(sheet.load > limit for limit in limits)


def interval(sheet: Pc) -> int:
    """0 if the load calls for no roll."""
    tiers = tiers_over(sheet)
    return INTERVALS[tiers - 1] if tiers else 0


def strain(sheet: Pc) -> Condition | None:
    return next((each for each in sheet.conditions if each.kind is ConditionKind.OVERLOADED), None)


def _with_strain(sheet: Pc, new: Condition | None) -> Pc:
    old = strain(sheet)
    conditions = [new if each is old else each for each in sheet.conditions]
    return sheet.but(conditions=tuple(filter(None, conditions if old else [*conditions, new])))


def marked(sheet: Pc) -> Pc:
    """With the condition that counts down to the next roll, as the load now calls for it."""
    old = strain(sheet)
    if old and old.overdue is not None:
        return sheet
    minutes = interval(sheet)
    if not minutes:
        return _with_strain(sheet, None)
    recurs = min(minutes, old.recurs or minutes) if old else minutes
    return _with_strain(sheet, Condition(ConditionKind.OVERLOADED, recurs=recurs))


def with_load(sheet: Pc, pounds: int) -> Pc:
    most = capacities(sheet).overloads[-1][0]
    if pounds > most:
        raise RuleError(
            f"The most that can be carried, even for ten minutes, is {most} lb.", "load"
        )
    return marked(sheet.but(load=pounds))


def carried_for(sheet: Pc, minutes: int) -> Pc:
    sheet = marked(sheet)
    old = strain(sheet)
    return _with_strain(sheet, run_down(old, minutes)) if old and minutes else sheet


def minutes_under_load(sheet: Pc, span: Span) -> int:
    """Nobody carries anything while asleep, collapsed or helpless."""
    down = (each.minutes or span.active for each in sheet.conditions if each.kind in OFF_THEIR_FEET)
    return 0 if sheet.helpless else max(0, span.active - max(down, default=0))


def refreshed(sheet: Pc) -> Pc:
    """After a night's sleep the count starts again, though a roll that is due still is."""
    old = strain(sheet)
    return marked(_with_strain(sheet, None)) if old and old.overdue is None else sheet


def must_stop(sheet: Pc) -> bool:
    """Whether a roll is due from a PC who cannot make it."""
    old = strain(sheet)
    is_due = old is not None and old.overdue is not None
    return is_due and not sheet.owns(Skill.ATHLETICS, CategoryKind.STAMINA)


def stopped(sheet: Pc) -> Pc:
    ended = (ConditionKind.SPENT, ConditionKind.OVERLOADED)
    others = sheet.without(lambda each: each.kind in ended).conditions
    return marked(sheet.but(conditions=(*others, Condition(ConditionKind.SPENT, HOUR))))
