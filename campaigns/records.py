"""What the log says about seats."""

from campaigns.log import EntryId, Reader, Record, SeatId, Topic


class SeatTaken(Record, frozen=True):
    kind = "SeatTaken"
    topic = Topic.SEATS

    seat: SeatId

    def words(self, reader: Reader) -> str:
        return f"{reader.name('seat', self.seat)} joins the table"


class SeatHandedOver(Record, frozen=True):
    kind = "SeatHandedOver"
    topic = Topic.SEATS

    seat: SeatId

    def words(self, reader: Reader) -> str:
        return f"{reader.name('seat', self.seat)} is back, on another device"


class SeatRemoved(Record, frozen=True):
    kind = "SeatRemoved"
    topic = Topic.SEATS

    seat: SeatId

    def words(self, reader: Reader) -> str:
        return f"{reader.name('seat', self.seat)} leaves the table"


class CoGmChanged(Record, frozen=True):
    kind = "CoGmChanged"
    topic = Topic.SEATS

    seat: SeatId
    on: bool

    def words(self, reader: Reader) -> str:
        return f"{reader.name('seat', self.seat)} is now {'a co-GM' if self.on else 'a player'}"


class Corrected(Record, frozen=True):
    kind = "Corrected"
    topic = Topic.SEATS

    entry: EntryId

    def words(self, reader: Reader) -> str:
        return f"Points taken back: {reader.entry(self.entry)}"
