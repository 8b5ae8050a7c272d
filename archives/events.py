"""What the log says about PCs brought from another campaign."""

from campaigns.history.events import LogEvent, SeatId, Topic
from campaigns.history.viewpoint import Viewpoint


class TurnedAway(LogEvent, frozen=True):
    kind = "TurnedAway"
    topic = Topic.TRANSFERS

    seat: SeatId

    def words(self, reader: Viewpoint) -> str:
        return f"The GM does not take the PC that {reader.name('seat', self.seat)} brought"
