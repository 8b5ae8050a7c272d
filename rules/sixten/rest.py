"""Nights of sleep, and the time that conditions take."""

from collections.abc import Collection

from rules.errors import RuleError
from rules.sixten.condition_stages import STAGES
from rules.sixten.conditions import DAY, HOUR, Condition, ConditionKind
from rules.sixten.sheet import Pc
from rules.sixten.thresholds import Threshold

NIGHT = 8 * HOUR


def minutes_in(days: int) -> int:
    """No days at all is one night's sleep."""
    return days * DAY if days else NIGHT


def runs_out(condition: Condition, days: int) -> bool:
    """Whether it simply ends in that time. One with a stage to come has to be played out."""
    ends_quietly = (
        condition.kind not in STAGES or condition.kind is ConditionKind.FIGHTING_THE_TRANCE
    )
    return 0 < condition.minutes <= minutes_in(days) and ends_quietly


def missing(sheet: Pc) -> int:
    return sum(track.most - track.now for track in sheet.thresholds.values())


def pass_time(sheet: Pc, days: int, cleared: Collection[Condition]) -> Pc:
    """Each night earns a point for the player to place, as far as any is missing.

    Whatever works once a scene works again.
    """
    passed = minutes_in(days)
    conditions = tuple(
        each.but(minutes=each.minutes - passed) if each.minutes > passed else each
        for each in sheet.conditions
        if each not in cleared
    )
    points = min(missing(sheet), sheet.rest + max(1, days))
    return sheet.but(conditions=conditions, rest=points, used=())


def place_point(sheet: Pc, threshold: Threshold) -> Pc:
    if not sheet.rest:
        raise RuleError("There is no point from sleep left to place.")
    rested = sheet.plus(threshold, 1)
    if rested == sheet:
        raise RuleError(f"No {threshold.short} is missing.")
    return rested.but(rest=min(sheet.rest - 1, missing(rested)))
