from campaigns.history.events import LogEvent, Topic
from campaigns.history.viewpoint import Viewpoint
from rules.state import CharacterId


class Introduced(LogEvent, frozen=True):
    """Showing a GMC to the whole table counts as meeting them. Only the GMs read it."""

    kind = "Introduced"
    topic = Topic.SCENES

    character: CharacterId

    def words(self, reader: Viewpoint) -> str:
        return f"The table now knows of {reader.character(self.character)}"
