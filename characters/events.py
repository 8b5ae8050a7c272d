"""What the log says about characters."""

from campaigns.history.events import LogEvent, SeatId, Topic, Words
from campaigns.history.viewpoint import Viewpoint
from rules.state import CharacterId
from rules.wording import listed


class CharacterMade(LogEvent, frozen=True):
    kind = "CharacterMade"
    topic = Topic.SHEETS

    character: CharacterId

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.character(self.character)} is created"


class CharacterDeleted(LogEvent, frozen=True):
    kind = "CharacterDeleted"
    topic = Topic.SHEETS

    character: CharacterId

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.character(self.character)} is deleted"


class CharacterRestored(LogEvent, frozen=True):
    kind = "CharacterRestored"
    topic = Topic.SHEETS

    character: CharacterId

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.character(self.character)} is restored"


class RosterStocked(LogEvent, frozen=True):
    kind = "RosterStocked"
    topic = Topic.SHEETS

    characters: tuple[CharacterId, ...]

    def words(self, reader: Viewpoint) -> Words:
        names = tuple(map(reader.character, self.characters))
        if len(names) <= 3:
            return Words(f"Saved to the roster: {listed(names)}")
        return Words(f"{len(names)} GMCs are saved to the roster", (", ".join(names[:100]),))


class CharacterHanded(LogEvent, frozen=True):
    kind = "CharacterHanded"
    topic = Topic.SHEETS

    character: CharacterId
    seat: SeatId | None

    def words(self, reader: Viewpoint) -> str:
        player = reader.name("seat", self.seat) if self.seat else "The GM"
        return f"{player} now plays {reader.character(self.character)}"


class CharacterEdited(LogEvent, frozen=True):
    kind = "CharacterEdited"
    topic = Topic.SHEETS

    character: CharacterId
    fields: tuple[str, ...]

    def words(self, reader: Viewpoint) -> Words:
        changed = ", ".join(field.replace("_", " ") for field in self.fields)
        return Words(f"{reader.character(self.character)} is edited", (f"Changed: {changed}",))


class Removed(LogEvent, frozen=True):
    kind = "Removed"
    topic = Topic.SHEETS

    character: CharacterId
    thing: str  # an item or a condition

    def words(self, reader: Viewpoint) -> str:
        return f"“{self.thing}” comes off the sheet of {reader.character(self.character)}"


class XpAwarded(LogEvent, frozen=True):
    kind = "XpAwarded"
    topic = Topic.SHEETS

    characters: tuple[CharacterId, ...]
    xp: int

    def words(self, reader: Viewpoint) -> str:
        return f"{self.xp} XP for {listed(map(reader.character, self.characters))}"


class CharacterLent(LogEvent, frozen=True):
    kind = "CharacterLent"
    topic = Topic.SHEETS

    character: CharacterId
    seat: SeatId | None

    def words(self, reader: Viewpoint) -> str:
        name = reader.character(self.character)
        if self.seat is None:
            return f"{name} is no longer lent"
        return f"{name} is lent to {reader.name('seat', self.seat)} for the evening"
