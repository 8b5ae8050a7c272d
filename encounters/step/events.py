"""What the log says about combat. `narration` has the words for its events."""

from campaigns.history.events import LogEvent, SceneId, Topic, Words
from campaigns.history.viewpoint import Viewpoint
from encounters.step import narration
from rules.state import CharacterId
from rules.step.combat.events import Event, Harmed
from rules.step.combat.state import Pairing
from rules.step.sheet import INCAPACITATED


class CombatStartedOrEnded(LogEvent, frozen=True):
    kind = "CombatTurned"
    topic = Topic.ENCOUNTERS

    scene: SceneId
    started: bool

    def highlights(self, reader: Viewpoint) -> list[str]:
        return ["There is a fight"] if self.started else []

    def words(self, reader: Viewpoint) -> str:
        return f"The combat in {reader.scene(self.scene)} {'starts' if self.started else 'ends'}"


class CombatEventLogged(LogEvent, frozen=True):
    kind = "Happened"
    topic = Topic.ENCOUNTERS

    event: Event

    def highlights(self, reader: Viewpoint) -> list[str]:
        event = self.event
        if not isinstance(event, Harmed):
            return []
        injury = event.injury
        falls = injury.after > injury.before and injury.after >= INCAPACITATED
        return [self.words(reader).text] if falls else []

    def words(self, reader: Viewpoint) -> Words:
        narrated = narration.narrate(self.event, reader)
        return Words(narrated.text, narrated.details)


class AttackPaired(LogEvent, frozen=True):
    kind = "AttackPaired"
    topic = Topic.ENCOUNTERS

    character: CharacterId
    pairing: Pairing

    def words(self, reader: Viewpoint) -> str:
        which = "every attack" if self.pairing.lasting else "the next attack"
        rolled = narration.paired(self.pairing) or "the usual Attribute and Skill"
        return f"{reader.character(self.character)} makes {which} with {rolled}"


class CombatNoted(LogEvent, frozen=True):
    """What the GM has ruled, or a turn that has passed."""

    kind = "Adjusted"
    topic = Topic.ENCOUNTERS

    character: CharacterId | None
    what: str

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.character(self.character)} {self.what}" if self.character else self.what
