from datetime import datetime

from campaigns.history.events import LogEvent, SessionId, Topic
from campaigns.history.viewpoint import Viewpoint
from schedule import zones


class GameScheduled(LogEvent, frozen=True):
    kind = "GameScheduled"
    topic = Topic.SCENES

    session: SessionId
    starts_at: datetime | None
    zone: str = ""

    def words(self, reader: Viewpoint) -> str:
        name = f"Game session {reader.name('session', self.session)}"
        if self.starts_at is None:
            return f"{name} no longer has a date"
        return f"{name} is set for {zones.in_words(self.starts_at, self.zone)}"
