"""Changes to the clock that let no time pass."""

from campaigns.clock import TimeReport, clock_to_change
from campaigns.errors import Stale
from campaigns.history.transaction import write
from campaigns.models import Seat
from play.clock import events
from rules.calendar import Calendar, Date, Month


def set_date(seat: Seat, date: Date, minute: int) -> str:
    with write(seat) as transaction:
        clock = clock_to_change(transaction)
        moment = clock.calendar.moment(date, minute, clock.now)
        if moment == clock.now:
            raise Stale(f"It is {clock} already.")
        transaction.update(clock, now=moment)
        transaction.log(events.ClockSet(moment))
        return f"It is now {clock}."


def set_calendar(seat: Seat, months: tuple[Month, ...], year: int | None) -> str:
    """The moment stays, and takes its date from the new months."""
    with write(seat) as transaction:
        clock = clock_to_change(transaction)
        calendar = Calendar(months).in_year(year, clock.now)
        if calendar == clock.calendar:
            raise Stale("The calendar is so already.")
        transaction.update(clock, calendar=calendar)
        transaction.log(events.CalendarChanged())
        return f"By this calendar it is {clock}."


def decline(seat: Seat, report: TimeReport) -> None:
    with write(seat) as transaction:
        report = transaction.fresh(report)
        transaction.delete(report)
        transaction.log(events.TimeDeclined(report.taker), secret=True)
