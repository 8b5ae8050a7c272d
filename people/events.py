"""What the log says about relations. Only the GM reads it."""

from campaigns.history.events import LogEvent, Topic
from campaigns.history.viewpoint import Viewpoint
from rules.state import CharacterId, LabelledEnum, State
from rules.wording import set_apart


class RelationChange(LabelledEnum):
    ADDED = "added"
    EDITED = "edited"
    REVEALED = "revealed"
    HIDDEN = "hidden"
    REMOVED = "removed"


class LoggedEnd(State, frozen=True, omit_defaults=True):
    """A note is kept by the title that it had, since it may turn private or be erased."""

    character: CharacterId | None = None
    title: str = ""

    def name(self, reader: Viewpoint) -> str:
        return reader.character(self.character) if self.character else set_apart(self.title)


class RelationChanged(LogEvent, frozen=True):
    kind = "RelationChanged"
    topic = Topic.SHEETS

    change: RelationChange
    source: LoggedEnd
    label: str
    target: LoggedEnd

    def words(self, reader: Viewpoint) -> str:
        told = f"{self.source.name(reader)}, {set_apart(self.label)} {self.target.name(reader)}"
        return f"A relation is {self.change}: {told}"
