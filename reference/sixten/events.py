"""What the log says about house rules."""

from campaigns.history.events import LogEvent, Topic, Words
from campaigns.history.viewpoint import Viewpoint
from rules.sixten.house.kinds import EntryKind
from rules.sixten.house.option_words import switched
from rules.sixten.house.options import Options
from rules.wording import listed, set_apart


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
        switches = _switches(self.before, self.after)
        if len(switches) == 1:
            return Words(f"House rules: {switches[0]}")
        return Words("House rules: the Options are changed", switches)


class HouseRulesTaken(LogEvent, frozen=True):
    """From a file, or from a campaign whose name is not for this table to know."""

    kind = "HouseRulesTaken"
    topic = Topic.SHEETS

    before: Options
    after: Options
    entries: tuple[tuple[EntryKind, int], ...]  # how many were added or replaced

    def words(self, reader: Viewpoint) -> Words:
        counts = [
            f"{number} {kind.noun if number == 1 else kind.plural}"
            for kind, number in self.entries
            if reader.is_gm or not kind.is_secret
        ]
        entries = [f"Added or replaced: {listed(counts)}"] if counts else []
        return Words("House rules are brought in", (*entries, *_switches(self.before, self.after)))


def _switches(before: Options, after: Options) -> tuple[str, ...]:
    return tuple(each.chosen(after).rule.removesuffix(".") for each in switched(before, after))
