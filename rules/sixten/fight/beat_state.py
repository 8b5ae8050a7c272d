"""The fighters as they change in the course of one beat."""

from rules.sixten.effects import Effect, EffectTarget
from rules.sixten.fight.outcomes import ActOutcome, ThresholdChange
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import Act
from rules.sixten.thresholds import Threshold


class BeatState:
    """Who is helpless, and who is armed, is judged from `start`; all else from `now`."""

    def __init__(self, fight: Fight) -> None:
        self.start = fight
        self.changed: dict[int, Fighter] = {}
        self.outcomes: list[ActOutcome] = []
        self.shifts: list[ThresholdChange] = []

    def now(self, fighter: int | None) -> Fighter:
        if fighter in self.changed:
            return self.changed[fighter]
        return self.start[fighter]

    def put(self, fighter: Fighter) -> None:
        before = self.now(fighter.id).sheet.thresholds
        after = fighter.sheet.thresholds
        if before is not after:
            self.shifts += [
                ThresholdChange(fighter.id, each, before[each].now, after[each].now)
                for each in Threshold
                if before[each].now != after[each].now
            ]
        self.changed[fighter.id] = fighter

    def affect(self, who: int | None, *effects: Effect) -> None:
        fighter = self.now(who)
        subject = EffectTarget(fighter.sheet, fighter.visit).after(*effects)
        self.put(fighter.but(sheet=subject.sheet, visit=subject.visit))

    def record(self, outcome: ActOutcome) -> None:
        """With whatever thresholds have moved since the last one."""
        self.outcomes.append(outcome.but(shifts=tuple(self.shifts)) if self.shifts else outcome)
        self.shifts = []

    def still_to_come(self, owner: int) -> list[Act]:
        """The owner's sets that have no outcome yet, in this beat or a later one."""
        done = {outcome.act.id for outcome in self.outcomes}
        return [act for act in self.start.pending if act.owner == owner and act.id not in done]
