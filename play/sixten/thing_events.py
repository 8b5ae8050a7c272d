"""What the log says about ships, repairs, and herbs that change hands."""

from campaigns.history.events import LogEvent, Topic
from campaigns.history.viewpoint import Viewpoint
from play.sixten.stored import SlipStage
from rules.clock import duration
from rules.sixten.herbs import AnyHerb
from rules.sixten.repairables import Repairable
from rules.state import CharacterId


class RepairableChanged(LogEvent, frozen=True):
    kind = "RepairableChanged"
    topic = Topic.SHEETS

    before: Repairable | None
    after: Repairable | None

    def words(self, reader: Viewpoint) -> str:
        before = self.before
        after = self.after
        if after is None:
            return f"{before.name if before else ''} is taken off the list"
        if before is None and not after.needs_repair:
            return f"{after.name} is added to the ships"
        name = after.name
        if before and before.name != after.name:
            name = f"{before.name}, now called {after.name},"
        holds = f", and its repair holds for {duration(after.holds)}" if after.holds else ""
        return f"{name} is {after.status.lower()}{holds}"


class HerbGiven(LogEvent, frozen=True):
    kind = "HerbGiven"
    topic = Topic.SHEETS

    source: CharacterId
    target: CharacterId
    herb: AnyHerb  # as it looks

    def words(self, reader: Viewpoint) -> str:
        source = reader.character(self.source)
        return f"{source} hands {reader.character(self.target)} a dose of {self.herb.label}"


class HerbSlipped(LogEvent, frozen=True):
    """Always secret."""

    kind = "HerbSlipped"
    topic = Topic.ROLLS

    source: CharacterId | None  # none for the GM
    target: CharacterId
    herb: AnyHerb
    stage: SlipStage

    def words(self, reader: Viewpoint) -> str:
        source = reader.character(self.source) if self.source else "the GM"
        target = reader.character(self.target)
        dose = f"{self.herb.label} that {source} slips to {target}"
        return {
            SlipStage.MEANT: f"The {dose} waits for the GM",
            SlipStage.SERVED: f"The {dose} calls for Observation",
            SlipStage.NOTICED: f"The {dose} is noticed",
            SlipStage.TAKEN: f"The {dose} is taken",
            SlipStage.LEFT: f"The {dose} is not taken",
        }[self.stage]
