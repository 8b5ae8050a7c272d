"""What the log says about pins. Only the GMs read it."""

from enum import StrEnum

from campaigns.history.events import LogEvent, Topic
from campaigns.history.viewpoint import Viewpoint
from rules.wording import set_apart


class PinChange(StrEnum):
    ADDED = "added"
    MOVED = "moved"
    LABELLED = "labelled"
    LINKED = "linked"
    UNLINKED = "unlinked"
    REVEALED = "revealed"
    HIDDEN = "hidden"
    REMOVED = "removed"


WORDING = {
    PinChange.ADDED: "is put on the map",
    PinChange.MOVED: "is moved on the map",
    PinChange.LABELLED: "has a new label on the map",
    PinChange.LINKED: "leads somewhere new from the map",
    PinChange.UNLINKED: "is only a label on the map",
    PinChange.REVEALED: "is no longer a secret pin",
    PinChange.HIDDEN: "is a secret pin",
    PinChange.REMOVED: "is taken off the map",
}


class PinChanged(LogEvent, frozen=True):
    kind = "PinChanged"
    topic = Topic.SCENES

    name: str  # as it was then, since the pin and its target can be erased
    change: PinChange

    def words(self, reader: Viewpoint) -> str:
        return f"“{set_apart(self.name)}” {WORDING[self.change]}"
