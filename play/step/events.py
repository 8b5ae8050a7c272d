"""What the log says about Step rolls outside a combat's own."""

from typing import assert_never

from campaigns.history.events import LogEvent, Topic, Words
from campaigns.history.viewpoint import UNSEEN, Viewpoint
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
    is_roll = True

    character: CharacterId
    task: StepTask
    step: int
    throw: Throw
    verdict: str

    def is_seen_by(self, reader: Viewpoint) -> bool:
        return reader.is_gm or (reader.sees(self.character) and not self.task.offstage)

    def roller(self, reader: Viewpoint) -> str:
        return reader.character(self.character) if self.is_seen_by(reader) else UNSEEN

    def told(self, reader: Viewpoint) -> NarratedEvent:
        task = self.task
        what = ", ".join(filter(None, (task.name, task.note)))
        stop = "" if what.endswith((".", "!", "?", "…")) else "."
        text = f"{reader.character(self.character)}: {what}{stop} {self.verdict}".strip()
        notes = [f"Step {self.step}"]
        if task.against and (reader.is_gm or not task.hidden):
            how = "to exceed" if task.needed != task.against else "against"
            notes.append(f"{how} {task.against}")
            if task.hidden:
                notes.append("kept hidden")
        return NarratedEvent(
            text, rolls=((task.trait, self.throw),), note=", ".join(notes), tone=self._tone()
        )

    def _tone(self) -> str:
        passed = self.task.passed(self.throw)
        if passed is None:
            return ""
        return "hit" if passed else "missed"

    def highlights(self, reader: Viewpoint) -> list[str]:
        if not (self.is_seen_by(reader) and (self.throw.botch or self.throw.critical)):
            return []
        how = "botched a roll of" if self.throw.botch else "rolled a critical in"
        return [f"{reader.character(self.character)} {how} {self.task.name}"]

    def words(self, reader: Viewpoint) -> Words:
        narrated = self.told(reader)
        return Words(narrated.text, narrated.details)


class Contested(LogEvent, frozen=True):
    kind = "Contested"
    topic = Topic.ROLLS
    is_roll = True

    attack: StepRolled
    defence: StepRolled
    outcome: ContestOutcome

    def told(self, reader: Viewpoint) -> NarratedEvent:
        attacker = self.attack.roller(reader)
        defender = self.defence.roller(reader)
        return NarratedEvent(
            self._who_wins(attacker, defender) + self._by_how_much(),
            rolls=tuple(
                (f"{name}, {side.task.trait}", side.throw)
                for name, side in ((attacker, self.attack), (defender, self.defence))
                if side.is_seen_by(reader)
            ),
            note=self.attack.task.note,
        )

    def highlights(self, reader: Viewpoint) -> list[str]:
        how = {True: "got the better of", None: "was evenly matched with", False: "was bested by"}
        defender = self.defence.roller(reader)
        defender = defender.lower() if defender == UNSEEN else defender
        return [f"{self.attack.roller(reader)} {how[self.outcome.attacker_wins]} {defender}"]

    def _who_wins(self, attacker: str, defender: str) -> str:
        wins = self.outcome.attacker_wins
        if wins is None:
            return f"{attacker} and {defender} tie"
        kind = self.attack.task.kind
        match kind:
            case StepTaskKind.MAGIC:
                if wins:
                    return f"The spell of {attacker} takes hold of {defender}"
                return f"{defender} resists the spell of {attacker}"
            case StepTaskKind.SOCIAL:
                if wins:
                    return f"{attacker} sways {defender}"
                return f"{defender} holds out against {attacker}"
            case (
                StepTaskKind.CONTEST
                | StepTaskKind.WILLS
                | StepTaskKind.TASK
                | StepTaskKind.HORROR
                | StepTaskKind.PAIN
                | StepTaskKind.CONCENTRATION
                | StepTaskKind.TOUGHNESS
            ):
                return f"{attacker} beats {defender}" if wins else f"{defender} beats {attacker}"
            case _:
                assert_never(kind)

    def _by_how_much(self) -> str:
        match self.outcome.degree:
            case Degree.PLAIN:
                return ""
            case Degree.PRONOUNCED:
                return ", and strongly"
            case Degree.REDUCED:
                return ", but only just"
            case _:
                assert_never(self.outcome.degree)

    def words(self, reader: Viewpoint) -> Words:
        narrated = self.told(reader)
        return Words(narrated.text, narrated.details)


class HazardSuffered(CombatEventLogged, frozen=True):
    """Damage outside a combat, which is told as it would be in one."""

    kind = "HazardSuffered"
    topic = Topic.ROLLS
    is_roll = True
