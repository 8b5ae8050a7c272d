"""How a condition's term runs down, and when its next stage falls due."""

from rules.clock import HOUR
from rules.sixten.condition_stages import STAGES
from rules.sixten.conditions import Condition, ConditionKind
from rules.sixten.sheet import Sheet

TRANCE_ROLLS = 2 * HOUR  # apart, where no die has said
RECURRING = (ConditionKind.FIGHTING_THE_TRANCE, ConditionKind.OVERLOADED)


def due(sheet: Sheet) -> list[Condition]:
    """The conditions whose stage waits for the GM, the longest waiting first."""
    waiting = (each for each in sheet.conditions if each.overdue is not None)
    return sorted(waiting, key=lambda each: -(each.overdue or 0))


def _due_in(condition: Condition) -> int | None:
    """The minutes until its next stage, if it has one before it ends."""
    if condition.kind not in STAGES:
        return None
    if condition.kind is ConditionKind.FIGHTING_THE_TRANCE:
        next_roll = condition.recurs or TRANCE_ROLLS
        return None if 0 < condition.minutes <= next_roll else next_roll
    return condition.recurs or condition.minutes


def _shortened(condition: Condition, minutes: int) -> Condition:
    if condition.kind is ConditionKind.FIGHTING_THE_TRANCE and not condition.recurs:
        condition = condition.but(recurs=TRANCE_ROLLS)
    run = min(minutes, condition.minutes)
    return condition.but(
        minutes=condition.minutes - run,
        passed=condition.passed + run,
        recurs=max(0, condition.recurs - minutes),
    )


def run_down(condition: Condition, minutes: int) -> Condition | None:
    """None if it ends. It stops at a stage, and keeps the time left over for what follows."""
    if condition.overdue is not None:
        return condition.but(overdue=condition.overdue + minutes)
    due_in = _due_in(condition)
    if due_in is not None and due_in <= minutes:
        return _shortened(condition, due_in).but(overdue=minutes - due_in)
    if 0 < condition.minutes <= minutes:
        return None
    return _shortened(condition, minutes)
