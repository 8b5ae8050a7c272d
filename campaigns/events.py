"""What the log says about seats."""

from campaigns.history.events import EntryId, LogEvent, SeatId, Topic
from campaigns.history.viewpoint import Viewpoint
from rules.wording import set_apart


class SeatTaken(LogEvent, frozen=True):
    kind = "SeatTaken"
    topic = Topic.SEATS

    seat: SeatId

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.name('seat', self.seat)} joins the table"


class SeatHandedOver(LogEvent, frozen=True):
    kind = "SeatHandedOver"
    topic = Topic.SEATS

    seat: SeatId

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.name('seat', self.seat)} is back, on another device"


class SeatRemoved(LogEvent, frozen=True):
    kind = "SeatRemoved"
    topic = Topic.SEATS

    seat: SeatId

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.name('seat', self.seat)} leaves the table"


class SeatRestored(LogEvent, frozen=True):
    kind = "SeatRestored"
    topic = Topic.SEATS

    seat: SeatId

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.name('seat', self.seat)} is back at the table"


class SeatRenamed(LogEvent, frozen=True):
    kind = "SeatRenamed"
    topic = Topic.SEATS

    old: str
    new: str

    def words(self, reader: Viewpoint) -> str:
        return f"{set_apart(self.old)} is now called {set_apart(self.new)}"


class FounderChanged(LogEvent, frozen=True):
    kind = "FounderChanged"
    topic = Topic.SEATS

    seat: SeatId

    def words(self, reader: Viewpoint) -> str:
        return f"The campaign passes to {reader.name('seat', self.seat)}"


class CoGmChanged(LogEvent, frozen=True):
    kind = "CoGmChanged"
    topic = Topic.SEATS

    seat: SeatId
    on: bool

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.name('seat', self.seat)} is now {'a co-GM' if self.on else 'a player'}"


class Corrected(LogEvent, frozen=True):
    kind = "Corrected"
    topic = Topic.SEATS

    entry: EntryId

    def words(self, reader: Viewpoint) -> str:
        return f"Points taken back: {reader.entry(self.entry)}"
