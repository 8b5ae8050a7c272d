"""What the log says about seats."""

from campaigns.log import EntryId, Reader, Record, SeatId


class SeatTaken(Record, frozen=True):
    seat: SeatId

    def words(self, reader: Reader) -> str:
        return f"{reader.name('seat', self.seat)} joins the table"


class SeatHandedOver(Record, frozen=True):
    seat: SeatId

    def words(self, reader: Reader) -> str:
        return f"{reader.name('seat', self.seat)} is back, on another device"


class SeatRemoved(Record, frozen=True):
    seat: SeatId

    def words(self, reader: Reader) -> str:
        return f"{reader.name('seat', self.seat)} leaves the table"


class CoGmChanged(Record, frozen=True):
    seat: SeatId
    on: bool

    def words(self, reader: Reader) -> str:
        return f"{reader.name('seat', self.seat)} is now {'a co-GM' if self.on else 'a player'}"


class Corrected(Record, frozen=True):
    entry: EntryId

    def words(self, reader: Reader) -> str:
        return f"Points taken back: {reader.entry(self.entry)}"
