"""What the log says about the clock."""

from typing import assert_never

from campaigns.clock import clock_of
from campaigns.history.events import LogEvent, Topic, Words
from campaigns.history.viewpoint import Viewpoint
from rules.clock import DAY, HOUR, Happening, Pace, Span, TimeNote, TimeTaker, duration


def span_in_words(span: Span) -> str:
    if span.pace is Pace.NIGHT:
        return "A night passes"
    how = {Pace.RESTING: " of rest", Pace.RESTLESS: " without rest"}.get(span.pace, "")
    verb = "passes" if span.minutes in (1, HOUR, DAY) else "pass"
    return f"{duration(span.minutes)}{how} {verb}"


def note_in_words(note: TimeNote, reader: Viewpoint) -> str:
    if note.character is None:
        return f"{note.name} ends"
    who = reader.character(note.character)
    match note.happening:
        case Happening.ENDS:
            return f"{who}: “{note.name}” ends"
        case Happening.FALLS_DUE:
            return f"{who}: “{note.name}” falls due"
        case Happening.BECOMES:
            return f"{who} is now {note.name}"
        case Happening.REGAINS:
            return f"{who} regains {note.name}"
        case Happening.MUST_STOP:
            return f"{who} has no Stamina for the load, and must stop and rest"
        case Happening.FIGHTS_ON:
            return f"{who} is in an encounter, and gets no rest"
        case _:
            assert_never(note.happening)


class ClockRan(LogEvent, frozen=True):
    kind = "ClockRan"
    topic = Topic.SCENES

    span: Span
    now: int
    notes: tuple[TimeNote, ...] = ()
    more: int = 0  # notes that were left out

    def words(self, reader: Viewpoint) -> Words:
        details = [f"It is now {clock_of(reader.campaign).calendar.in_words(self.now)}"]
        details += [
            note_in_words(note, reader) for note in self.notes if reader.is_gm or not note.secret
        ]
        if self.more and reader.is_gm:
            details.append(f"And {self.more:,} more")
        return Words(span_in_words(self.span), tuple(details))


class ClockSet(LogEvent, frozen=True):
    kind = "ClockSet"
    topic = Topic.SCENES

    now: int

    def words(self, reader: Viewpoint) -> str:
        return f"The clock is set to {clock_of(reader.campaign).calendar.in_words(self.now)}"


class CalendarChanged(LogEvent, frozen=True):
    kind = "CalendarChanged"
    topic = Topic.SCENES

    def words(self, reader: Viewpoint) -> str:
        return "The calendar is changed"


class TimeDeclined(LogEvent, frozen=True):
    kind = "TimeDeclined"
    topic = Topic.SCENES

    taker: TimeTaker

    def words(self, reader: Viewpoint) -> str:
        return f"No time passes for {reader.character(self.taker.character)}: {self.taker.task}"
