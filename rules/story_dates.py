"""Dates in the story's past or future. Unlike the clock's, they may lie before Day 1."""

from rules.calendar import Calendar, Date
from rules.clock import DAY, LAST_DAY
from rules.errors import RuleError
from rules.wording import counted


def _with_years(calendar: Calendar) -> Calendar:
    """Where the GM counts no years, the campaign's first is year 1."""
    return calendar.but(first_year=1) if calendar.first_year is None else calendar


def date_of(calendar: Calendar, moment: int) -> Date:
    """With no months, the day before Day 1 is -1."""
    if not calendar.months and moment < 0:
        return Date(moment // DAY)
    return _with_years(calendar).date(moment)


def moment_of(calendar: Calendar, date: Date, now: int) -> int:
    """The start of that day. A date that names no year is in the year of `now`."""
    if not calendar.months:
        if date.day == 0:
            raise RuleError("There is no Day 0. The day before Day 1 is -1.", "day")
        return _within_reach(date.day - 1 if date.day > 0 else date.day, "day")
    if date.day < 1:
        raise RuleError("A month starts with day 1.", "day")
    in_first_year = calendar.moment(Date(date.day, date.month), 0, now=0) // DAY
    first_year = 1 if calendar.first_year is None else calendar.first_year
    years = now // DAY // calendar.year_length if date.year is None else date.year - first_year
    return _within_reach(years * calendar.year_length + in_first_year, "year")


def _within_reach(days: int, field: str) -> int:
    if abs(days) >= LAST_DAY:
        raise RuleError(f"A date must be within {LAST_DAY:,} days of the campaign’s first.", field)
    return days * DAY


def in_words(calendar: Calendar, moment: int) -> str:
    date = date_of(calendar, moment)
    if date.month is None and moment < 0:
        return f"{counted(-date.day, 'day')} before Day 1"
    words = calendar.date_in_words(moment)
    is_unnumbered = calendar.first_year is None and date.year not in (None, 1)
    return f"{words}, year {date.year}" if is_unnumbered else words


def distance(calendar: Calendar, moment: int, now: int) -> str:
    """As "3 days ago" or "in 2 years"."""
    days = moment // DAY - now // DAY
    if abs(days) <= 1:
        return ("yesterday", "today", "tomorrow")[days + 1]
    years = abs(days) // calendar.year_length if calendar.months else 0
    span = counted(years, "year") if years else counted(abs(days), "day")
    return f"in {span}" if days > 0 else f"{span} ago"
