"""Dates, times of day and spans, which are arithmetic on one number."""

import pytest

from rules.calendar import Calendar, Date, Month, read_months, read_time
from rules.clock import DAY, HOUR, LAST_DAY, Pace, Span, night_from, part_of_day, time_of_day
from rules.errors import RuleError

YEAR = Calendar((Month("Thaw", 30), Month("Midsummer", 1), Month("Harvest", 31)), first_year=1203)


@pytest.mark.parametrize(
    ("calendar", "day", "words"),
    [
        (Calendar(), 12, "Day 12"),
        (YEAR, 1, "1st of Thaw 1203"),
        (YEAR, 12, "12th of Thaw 1203"),
        (YEAR, 31, "1st of Midsummer 1203"),
        (YEAR, 54, "23rd of Harvest 1203"),
        (YEAR, 64, "2nd of Thaw 1204"),
        (YEAR.but(first_year=None), 64, "2nd of Thaw"),
    ],
)
def test_a_day_is_named_by_the_calendar(calendar, day, words):
    assert calendar.in_words((day - 1) * DAY + 14 * HOUR + 5) == f"{words}, 14:05"


def test_every_date_of_three_years_leads_back_to_its_moment():
    for moment in range(75, 3 * YEAR.year_length * DAY, DAY):
        assert YEAR.moment(YEAR.date(moment), 75, now=0) == moment


def test_a_date_with_no_year_is_in_this_one():
    assert YEAR.but(first_year=None).moment(Date(2, 0), 0, now=100 * DAY) == 63 * DAY


def test_naming_this_year_numbers_the_earlier_ones_too():
    assert YEAR.in_year(500, now=130 * DAY).first_year == 498


@pytest.mark.parametrize(
    ("calendar", "date", "message"),
    [
        (YEAR, Date(2, 1), "Midsummer has 1 day"),
        (YEAR, Date(1, 3), "one of the calendar’s months"),
        (YEAR, Date(1, 0, 1202), "starts in 1203"),
        (Calendar(), Date(LAST_DAY + 1), "9,999,999 days"),
    ],
)
def test_a_date_that_the_calendar_lacks_is_refused(calendar, date, message):
    with pytest.raises(RuleError, match=message):
        calendar.moment(date, 0, now=0)


def test_months_are_read_as_people_type_them():
    assert read_months("Thaw 30\r\n\r\n  The 2nd Frost, 5 days\nHarvest:\t31") == (
        Month("Thaw", 30),
        Month("The 2nd Frost", 5),
        Month("Harvest", 31),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Thaw 30\nHarvest", "Month 2 needs a name and then its days"),
        ("30", "Month 1 needs a name"),
        ("Thaw 0", "Give Thaw from 1 to 400"),
        ("Thaw 401", "Give Thaw from 1 to 400"),
        ("Thaw 2.5", "whole days"),
        ("T" * 31 + " 30", "31 characters long, and the limit is 30"),
        ("Thaw 30\n" * 41, "41 months, and the limit is 40"),
    ],
)
def test_a_bad_month_is_refused_with_its_cause(text, message):
    with pytest.raises(RuleError, match=message):
        read_months(text)


@pytest.mark.parametrize("text", ["24:00", "9", "9:60", "noon", ""])
def test_a_bad_time_is_refused(text):
    with pytest.raises(RuleError, match="00:00 to 23:59"):
        read_time(text)


@pytest.mark.parametrize(
    ("bedtime", "waking"), [("20:00", "06:00"), ("01:30", "09:30"), ("06:00", "06:00")]
)
def test_a_night_lasts_until_morning_and_at_least_eight_hours(bedtime, waking):
    night = night_from(read_time(bedtime))
    assert (time_of_day(read_time(bedtime) + night.minutes), night.nights) == (waking, 1)


@pytest.mark.parametrize(
    ("hours", "pace", "nights"),
    [
        (23, Pace.USUAL, 0),
        (50, Pace.USUAL, 2),
        (7, Pace.RESTING, 0),
        (8, Pace.RESTING, 1),
        (72, Pace.RESTLESS, 0),
    ],
)
def test_the_nights_of_sleep_in_a_span(hours, pace, nights):
    assert Span(hours * HOUR, pace).nights == nights


def test_the_light_follows_the_hour():
    lights = [part_of_day(DAY + hour * HOUR)[1] for hour in (4, 5, 7, 17, 18, 21)]
    assert lights == ["night", "dusk", "day", "day", "dusk", "night"]
