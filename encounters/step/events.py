"""What the log says about combat. `narration` has the words for its events."""

from campaigns.history.events import LogEvent, SceneId, ToldInParts, Topic, Words
from campaigns.history.story import (
    CloseCall,
    Deed,
    Fall,
    FightBegan,
    FightEnded,
    RoundPart,
    StoryPart,
)
from campaigns.history.viewpoint import Viewpoint
from encounters.outcomes import Outcome
from encounters.step import narration
from rules.state import CharacterId
from rules.step.combat.events import Acted, Attacked, Event, Harmed, Moved, RoundBegan, Strayed
from rules.step.combat.state import Pairing
from rules.step.sheet import DEAD, INCAPACITATED


class CombatStartedOrEnded(ToldInParts, LogEvent, frozen=True):
    kind = "CombatTurned"
    topic = Topic.ENCOUNTERS

    scene: SceneId
    started: bool
    outcome: Outcome | None = None

    def for_recap(self, reader: Viewpoint) -> list[StoryPart]:
        if self.started:
            return [FightBegan("A fight broke out")]
        return [FightEnded(self.outcome.in_words("fight") if self.outcome else "The fight ended")]

    def in_round(self, reader: Viewpoint) -> RoundPart:
        if self.outcome is None:
            return RoundPart(self.scene, is_boundary=True)
        lines = tuple(self.highlights(reader))
        return RoundPart(self.scene, lines, closes=self.outcome.rounds, is_boundary=True)

    def words(self, reader: Viewpoint) -> str:
        return f"The combat in {reader.scene(self.scene)} {'starts' if self.started else 'ends'}"


class CombatEventLogged(ToldInParts, LogEvent, frozen=True):
    kind = "Happened"
    topic = Topic.ENCOUNTERS

    event: Event
    scene: SceneId | None = None

    def for_recap(self, reader: Viewpoint) -> list[StoryPart]:
        event = self.event
        if not (isinstance(event, Harmed) and event.injury.after > event.injury.before):
            return []
        name = reader.character(event.character)
        level = event.injury.after
        if level >= INCAPACITATED and event.by and event.by != event.character:
            verb = "killed" if level == DEAD else "felled"
            return [Deed(reader.character(event.by), verb, name, event.character)]
        if level >= INCAPACITATED:
            return [Fall(f"{name} {'died' if level == DEAD else 'fell'}", event.character)]
        if level == INCAPACITATED - 1 and not event.is_gmc:
            return [CloseCall(f"{name} was one Wound from falling", event.character)]
        return []

    def tells_of_a_roll(self) -> bool:
        """Wounds wait for the round's outcome."""
        is_thrown = getattr(self.event, "throw", None) is not None
        return self.is_roll or (is_thrown and not isinstance(self.event, Harmed))

    def in_round(self, reader: Viewpoint) -> RoundPart | None:
        event = self.event
        if isinstance(event, RoundBegan):
            return RoundPart(self.scene, closes=event.number - 1, is_boundary=True)
        if isinstance(event, Attacked | Strayed | Harmed | Moved | Acted):
            return RoundPart(self.scene, (self.words(reader).text,))
        return None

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
