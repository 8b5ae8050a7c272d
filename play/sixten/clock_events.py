"""What the log says about loads, and about the GM's rulings on time and recovery."""

from campaigns.history.events import LogEvent, Topic
from campaigns.history.viewpoint import Viewpoint
from rules.sixten.conditions import ConditionKind
from rules.state import CharacterId
from rules.wording import listed


class HeldOut(LogEvent, frozen=True):
    kind = "HeldOut"
    topic = Topic.SHEETS

    character: CharacterId
    condition: ConditionKind

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.character(self.character)} holds out throughout: {self.condition.label}"


class SleptOn(LogEvent, frozen=True):
    """A GMC's points from sleep, which waited for a stage to be settled."""

    kind = "SleptOn"
    topic = Topic.SHEETS

    character: CharacterId
    regained: tuple[str, ...]  # as "1 HP"

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.character(self.character)} regains {listed(self.regained)} by sleep"


class LoadSet(LogEvent, frozen=True):
    kind = "LoadSet"
    topic = Topic.SHEETS

    character: CharacterId
    pounds: int

    def words(self, reader: Viewpoint) -> str:
        load = f"{self.pounds} lb" if self.pounds else "no load"
        return f"{reader.character(self.character)} carries {load}"


class GettingUpRuled(LogEvent, frozen=True):
    kind = "GettingUpRuled"
    topic = Topic.SCENES

    character: CharacterId
    on: bool

    def words(self, reader: Viewpoint) -> str:
        ruling = "gets the mood’s point" if self.on else "stays down"
        return f"{reader.character(self.character)} {ruling} when the scene ends"
