"""What the log says about Step rolls outside a combat's own."""

from campaigns.history.events import LogEvent, Topic, Words
from campaigns.history.viewpoint import Viewpoint
from encounters.step.events import CombatEventLogged
from encounters.step.narration import NarratedEvent
from rules.state import CharacterId
from rules.step.dice import Throw
from rules.step.tasks import ContestOutcome, Degree, StepTask, StepTaskKind
from rules.wording import listed


class StepRollCalled(LogEvent, frozen=True):
    kind = "AttemptCalled"
    topic = Topic.ROLLS

    characters: tuple[CharacterId, ...]
    name: str

    def words(self, reader: Viewpoint) -> str:
        seen = [reader.character(who) for who in self.characters if reader.sees(who)]
        return f"The GM calls on {listed(seen) or 'someone'}: {self.name}"


class StepRollDropped(LogEvent, frozen=True):
    kind = "AttemptDropped"
    topic = Topic.ROLLS

    character: CharacterId
    name: str

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.character(self.character)} does not roll {self.name}"


class StepRolled(LogEvent, frozen=True):
    kind = "Attempted"
    topic = Topic.ROLLS

    character: CharacterId
    task: StepTask
    step: int
    throw: Throw
    verdict: str

    def told(self, reader: Viewpoint) -> NarratedEvent:
        task = self.task
        what = ", ".join(filter(None, (task.name, task.note)))
        text = f"{reader.character(self.character)}: {what}. {self.verdict}".strip()
        notes = [f"Step {self.step}"]
        if task.against and (reader.is_gm or not task.hidden):
            how = "to exceed" if task.needed != task.against else "against"
            notes.append(f"{how} {task.against}{', kept hidden' * task.hidden}")
        passed = task.passed(self.throw)
        tone = "" if passed is None else "hit" if passed else "missed"
        return NarratedEvent(text, ((task.trait, self.throw),), ", ".join(notes), tone)

    def words(self, reader: Viewpoint) -> Words:
        told = self.told(reader)
        return Words(told.text, told.details)


class Contested(LogEvent, frozen=True):
    kind = "Contested"
    topic = Topic.ROLLS

    attack: StepRolled
    defence: StepRolled
    outcome: ContestOutcome

    def told(self, reader: Viewpoint) -> NarratedEvent:
        sides = self.attack, self.defence
        attacker, defender = (reader.character(each.character) for each in sides)
        kind, wins = self.attack.task.kind, self.outcome.attacker_wins
        if wins is None:
            text = f"{attacker} and {defender} tie"
        elif kind is StepTaskKind.MAGIC:
            text = (
                f"The spell of {attacker} takes hold of {defender}"
                if wins
                else f"{defender} resists the spell of {attacker}"
            )
        elif kind is StepTaskKind.SOCIAL:
            text = (
                f"{attacker} sways {defender}"
                if wins
                else f"{defender} holds out against {attacker}"
            )
        else:
            text = f"{attacker} beats {defender}" if wins else f"{defender} beats {attacker}"
        degree = {Degree.PRONOUNCED: ", and strongly", Degree.REDUCED: ", but only just"}
        rolls = tuple((f"{reader.character(e.character)}, {e.task.trait}", e.throw) for e in sides)
        return NarratedEvent(
            text + degree.get(self.outcome.degree, ""), rolls, self.attack.task.note
        )

    def words(self, reader: Viewpoint) -> Words:
        told = self.told(reader)
        return Words(told.text, told.details)


class HazardSuffered(CombatEventLogged, frozen=True):
    """Damage outside a combat, which is told as it would be in one."""

    kind = "HazardSuffered"
    topic = Topic.ROLLS
