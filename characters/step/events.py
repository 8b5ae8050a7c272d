"""What the log says about Step characters and tables."""

from campaigns.history.events import LogEvent, Topic, Words
from campaigns.history.viewpoint import Viewpoint
from rules.state import CharacterId
from rules.step.advancement import Advance
from rules.step.house_tables import LAYOUTS
from rules.wording import signed


class TableChanged(LogEvent, frozen=True):
    kind = "TableChanged"
    topic = Topic.SHEETS

    table: str
    reset: bool

    def words(self, reader: Viewpoint) -> str:
        return f"House table {'reset' if self.reset else 'changed'}: {LAYOUTS[self.table].title}"


class TablesTaken(LogEvent, frozen=True):
    kind = "TablesTaken"
    topic = Topic.SHEETS

    def words(self, reader: Viewpoint) -> str:
        return "House tables are taken from a file or another campaign"


class WoundsSet(LogEvent, frozen=True):
    kind = "WoundsSet"
    topic = Topic.SHEETS

    character: CharacterId
    before: str
    after: str

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.character(self.character)} goes from {self.before} to {self.after}"


class Added(LogEvent, frozen=True):
    kind = "Added"
    topic = Topic.SHEETS

    character: CharacterId
    thing: str  # an item or a condition

    def words(self, reader: Viewpoint) -> str:
        return f"“{self.thing}” goes on the sheet of {reader.character(self.character)}"


class Advanced(LogEvent, frozen=True):
    kind = "Advanced"
    topic = Topic.SHEETS

    character: CharacterId
    advance: Advance
    taken_back: bool = False

    def words(self, reader: Viewpoint) -> str:
        name = reader.character(self.character)
        if self.taken_back:
            return f"Taken back from {name}: {self.advance}"
        return f"{name} spends {self.advance.cost} XP: {self.advance}"


class Rested(LogEvent, frozen=True):
    kind = "Rested"
    topic = Topic.SHEETS

    days: int
    # Who is better, whether that is a GMC, and the new Wound level.
    levels: tuple[tuple[CharacterId, bool, str], ...]

    def words(self, reader: Viewpoint) -> Words:
        shown = ((who, level) for who, is_gmc, level in self.levels if reader.is_gm or not is_gmc)
        text = "A day of rest passes" if self.days == 1 else f"{self.days} days of rest pass"
        return Words(text, tuple(f"{reader.character(who)} is now {level}" for who, level in shown))


class AwardTakenBack(LogEvent, frozen=True):
    kind = "AwardTakenBack"
    topic = Topic.SHEETS

    character: CharacterId
    xp: int

    def words(self, reader: Viewpoint) -> str:
        return f"Taken back from {reader.character(self.character)}: {signed(self.xp)} XP"
