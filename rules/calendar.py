"""A campaign's months and years, which give a moment its date."""

import re
from typing import Annotated, NamedTuple, Self

import msgspec

from rules.clock import DAY, HOUR, checked, time_of_day
from rules.errors import RuleError
from rules.state import State
from rules.wording import counted, set_apart

MAX_MONTHS = 40
MAX_MONTH_DAYS = 400
MAX_MONTH_NAME = 30
MAX_YEAR = 99_999


class Month(State, frozen=True):
    name: Annotated[str, msgspec.Meta(max_length=MAX_MONTH_NAME)]
    days: Annotated[int, msgspec.Meta(ge=1, le=MAX_MONTH_DAYS)]


class Date(NamedTuple):
    day: int  # of the month, or with no months of the campaign
    month: int | None = None  # its place in the year, from 0
    year: int | None = None


class Calendar(State, frozen=True):
    """Day 1 is the first of the first month."""

    months: Annotated[tuple[Month, ...], msgspec.Meta(max_length=MAX_MONTHS)] = ()
    first_year: int | None = None  # that of Day 1, if years are counted

    @property
    def year_length(self) -> int:
        return sum(month.days for month in self.months)

    def date(self, moment: int) -> Date:
        if not self.months:
            return Date(moment // DAY + 1)
        years, day = divmod(moment // DAY, self.year_length)
        place = 0
        while day >= self.months[place].days:
            day -= self.months[place].days
            place += 1
        return Date(day + 1, place, None if self.first_year is None else self.first_year + years)

    def date_in_words(self, moment: int) -> str:
        date = self.date(moment)
        if date.month is None:
            return f"Day {date.day}"
        words = f"{_ordinal(date.day)} of {set_apart(self.months[date.month].name)}"
        return words if date.year is None else f"{words} {date.year}"

    def in_words(self, moment: int) -> str:
        return f"{self.date_in_words(moment)}, {time_of_day(moment)}"

    def moment(self, date: Date, minute: int, now: int) -> int:
        """A date that names no year is in the year of `now`."""
        if not self.months:
            return checked((date.day - 1) * DAY + minute)
        if date.month is None or date.month >= len(self.months):
            raise RuleError("Choose one of the calendar’s months.", "month")
        month = self.months[date.month]
        if date.day > month.days:
            raise RuleError(f"{month.name} has {counted(month.days, 'day')}.", "day")
        days = self._years_until(date.year, now) * self.year_length + date.day - 1
        days += sum(each.days for each in self.months[: date.month])
        return checked(days * DAY + minute)

    def _years_until(self, year: int | None, now: int) -> int:
        if year is None or self.first_year is None:
            return now // DAY // self.year_length
        if year < self.first_year:
            raise RuleError(
                f"The campaign starts in {self.first_year}. "
                "To number its years otherwise, change “This year” in the calendar.",
                "year",
            )
        return year - self.first_year

    def in_year(self, year: int | None, now: int) -> Self:
        """With its years numbered so that `now` falls in this one."""
        if year is None:
            return self.but(first_year=None)
        if not self.months:
            raise RuleError("Name the months too: a year is made of them.", "this_year")
        return self.but(first_year=year - now // DAY // self.year_length)


def _ordinal(number: int) -> str:
    endings = {} if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def read_months(text: str) -> tuple[Month, ...]:
    """One on each line: its name, then its days."""
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    if len(lines) > MAX_MONTHS:
        raise RuleError(f"That is {len(lines)} months, and the limit is {MAX_MONTHS}.", "months")
    return tuple(_read_month(line, number) for number, line in enumerate(lines, 1))


def _read_month(line: str, number: int) -> Month:
    name, _, days = re.sub(r" days?$", "", line).rpartition(" ")
    name = name.rstrip(" ,:")
    if not name or not re.fullmatch(r"-?[0-9.]+", days):
        raise RuleError(f"Month {number} needs a name and then its days, as “Thaw 30”.", "months")
    if len(name) > MAX_MONTH_NAME:
        raise RuleError(
            f"The name of month {number} is {len(name)} characters long, "
            f"and the limit is {MAX_MONTH_NAME}.",
            "months",
        )
    if not re.fullmatch(r"[0-9]{1,9}", days) or not 1 <= int(days) <= MAX_MONTH_DAYS:
        raise RuleError(f"Give {name} from 1 to {MAX_MONTH_DAYS} whole days.", "months")
    return Month(name, int(days))


def read_time(text: str) -> int:
    """The minutes since midnight."""
    match = re.fullmatch(r"([01]?[0-9]|2[0-3])[:.]([0-5][0-9])", text.strip())
    if not match:
        raise RuleError("Give a time from 00:00 to 23:59.", "time")
    return int(match[1]) * HOUR + int(match[2])
