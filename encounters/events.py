"""What the log says about encounters in any game."""

from campaigns.history.events import LogEvent, Topic
from campaigns.history.viewpoint import Viewpoint


class Paused(LogEvent, frozen=True):
    kind = "Paused"
    topic = Topic.ENCOUNTERS

    on: bool

    def words(self, reader: Viewpoint) -> str:
        return f"The encounter {'is paused' if self.on else 'goes on'}"
