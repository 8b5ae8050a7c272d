"""Nights of sleep, as the page for rest counts them, and the points that they give."""

from collections.abc import Collection

from rules.clock import DAY, NIGHT, Pace, Span
from rules.errors import RuleError
from rules.sixten import terms
from rules.sixten.conditions import Condition
from rules.sixten.passing_time import live_through, missing
from rules.sixten.sheet import Pc
from rules.sixten.thresholds import Threshold


def minutes_in(days: int) -> int:
    """No days at all is one night's sleep."""
    return days * DAY if days else NIGHT


def span_of(days: int) -> Span:
    return Span(minutes_in(days), Pace.RESTING if days else Pace.NIGHT)


def runs_out(condition: Condition, days: int) -> bool:
    """Whether it simply ends in that time. One with a stage to come has to be played out."""
    return terms.run_down(condition, minutes_in(days)) is None


def pass_time(sheet: Pc, days: int, cleared: Collection[Condition]) -> Pc:
    """Each night earns a point for the player to place, as far as any is missing."""
    rested, _ = live_through(0, sheet.without(cleared.__contains__), span_of(days), in_scene=False)
    assert isinstance(rested, Pc)
    return rested


def place_point(sheet: Pc, threshold: Threshold) -> Pc:
    if not sheet.rest:
        raise RuleError("There is no point from sleep left to place.")
    rested = sheet.plus(threshold, 1)
    if rested == sheet:
        raise RuleError(f"No {threshold.short} is missing.")
    return rested.but(rest=min(sheet.rest - 1, missing(rested)))
