"""Time in the story. A moment is one number: the minutes since midnight at the start of Day 1."""

from enum import StrEnum

from rules.errors import RuleError
from rules.state import CharacterId, LabelledEnum, State
from rules.wording import counted

HOUR = 60
DAY = 24 * HOUR
NIGHT = 8 * HOUR  # of sleep

START = 8 * HOUR  # where a campaign's clock stands until the GM moves it
WAKING = 6 * HOUR
LAST_DAY = 9_999_999


class Light(StrEnum):
    DAY = "day"
    DUSK = "dusk"  # and dawn
    NIGHT = "night"


# Each from its hour until the next one's.
_PARTS_OF_DAY = (
    (0, "night", Light.NIGHT),
    (5, "dawn", Light.DUSK),
    (7, "morning", Light.DAY),
    (12, "afternoon", Light.DAY),
    (18, "evening", Light.DUSK),
    (21, "night", Light.NIGHT),
)


def part_of_day(moment: int) -> tuple[str, Light]:
    hour = moment % DAY // HOUR
    return next((name, light) for since, name, light in reversed(_PARTS_OF_DAY) if hour >= since)


def time_of_day(moment: int) -> str:
    hour, minute = divmod(moment % DAY, HOUR)
    return f"{hour:02}:{minute:02}"


def duration(minutes: int) -> str:
    """As "1 day 4 hours"."""
    days, rest = divmod(minutes, DAY)
    parts = ((days, "day"), (rest // HOUR, "hour"), (rest % HOUR, "minute"))
    return " ".join(counted(number, unit) for number, unit in parts if number)


def checked(moment: int) -> int:
    if moment >= LAST_DAY * DAY:
        raise RuleError(f"The clock runs for {LAST_DAY:,} days, and that is past the last.")
    return moment


class Pace(LabelledEnum):
    USUAL = "usual"  # up and about, with a night's sleep in each whole day
    RESTING = "resting"
    RESTLESS = "restless"
    NIGHT = "night"  # one night's rest, however long it is until morning

    @property
    def label(self) -> str:
        return {
            Pace.USUAL: "Up and about",
            Pace.RESTING: "Asleep or resting",
            Pace.RESTLESS: "With no sleep or rest",
            Pace.NIGHT: "A night",
        }[self]


_AT_REST = (Pace.RESTING, Pace.NIGHT)
CHOSEN_PACES = (Pace.USUAL, Pace.RESTING, Pace.RESTLESS)


class Span(State, frozen=True):
    """A stretch of time, and how it is spent."""

    minutes: int
    pace: Pace = Pace.USUAL

    @property
    def nights(self) -> int:
        """Of sleep."""
        if self.pace is Pace.RESTLESS:
            return 0
        if self.pace in _AT_REST and NIGHT <= self.minutes < DAY:
            return 1
        return self.minutes // DAY

    @property
    def active(self) -> int:
        """The minutes that are spent up and about."""
        return 0 if self.pace in _AT_REST else self.minutes - self.nights * NIGHT

    def ends_the_scene(self, in_scene: bool) -> bool:
        """Whether what lasts "for the scene", or works once in one, is over after it.

        Between scenes no end of a scene will come, so an hour does as much.
        """
        return self.nights > 0 or (not in_scene and self.minutes >= HOUR)


def night_from(moment: int) -> Span:
    """Until the morning, and never less than a night's sleep."""
    return Span(max(NIGHT, (WAKING - moment) % DAY or DAY), Pace.NIGHT)


class Happening(LabelledEnum):
    ENDS = "ends"
    FALLS_DUE = "falls_due"
    BECOMES = "becomes"
    REGAINS = "regains"
    MUST_STOP = "must_stop"
    FIGHTS_ON = "fights_on"


class TimeNote(State, frozen=True):
    """One thing that came of time passing."""

    character: CharacterId | None
    happening: Happening
    name: str = ""  # of the condition, the Wound level or the points
    secret: bool = False  # for the GM only


class TimeTaker(State, frozen=True):
    """Who took the time that a result reports, and at what."""

    character: CharacterId
    task: str  # its name
    minutes: int
