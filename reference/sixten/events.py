"""What the log says about house rules."""

from campaigns.history.events import LogEvent, Topic, Words
from campaigns.history.viewpoint import Viewpoint
from rules.sixten.house.kinds import EntryKind
from rules.sixten.house.options import Options
from rules.wording import set_apart


class HouseEntrySaved(LogEvent, frozen=True):
    kind = "HouseEntrySaved"
    topic = Topic.SHEETS

    of: EntryKind
    name: str
    was: str = ""  # its name until now, unless it is new

    def words(self, reader: Viewpoint) -> str:
        entry = f"the {self.of.noun} “{set_apart(self.was or self.name)}”"
        if not self.was:
            return f"House rules: {entry} is added"
        if self.was == self.name:
            return f"House rules: {entry} is changed"
        return f"House rules: {entry} is now “{set_apart(self.name)}”"


class HouseEntryRemoved(LogEvent, frozen=True):
    kind = "HouseEntryRemoved"
    topic = Topic.SHEETS

    of: EntryKind
    name: str

    def words(self, reader: Viewpoint) -> str:
        return f"House rules: the {self.of.noun} “{set_apart(self.name)}” is removed"


class OptionsSet(LogEvent, frozen=True):
    kind = "OptionsSet"
    topic = Topic.SHEETS

    before: Options
    after: Options

    def words(self, reader: Viewpoint) -> Words:
        return Words("House rules: the Options are changed")
