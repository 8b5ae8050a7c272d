"""What the log says about characters."""

from campaigns.log import Reader, Record, Words
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold


class CharacterMade(Record, frozen=True):
    character: int

    def words(self, reader: Reader) -> str:
        return f"{reader.character(self.character)} is created"


class CharacterDeleted(Record, frozen=True):
    character: int

    def words(self, reader: Reader) -> str:
        return f"{reader.character(self.character)} is deleted"


class CharacterHanded(Record, frozen=True):
    character: int
    seat: int | None

    def words(self, reader: Reader) -> str:
        player = reader.name("seat", self.seat) if self.seat else "The GM"
        return f"{player} now plays {reader.character(self.character)}"


class CharacterEdited(Record, frozen=True):
    character: int
    fields: tuple[str, ...]

    def words(self, reader: Reader) -> Words:
        changed = ", ".join(field.replace("_", " ") for field in self.fields)
        return Words(f"{reader.character(self.character)} is edited", (f"Changed: {changed}",))


class ThresholdSet(Record, frozen=True):
    character: int
    threshold: Threshold
    before: int
    after: int

    def words(self, reader: Reader) -> str:
        name = reader.character(self.character)
        return f"{name} goes from {self.before} to {self.after} {self.threshold.short}"


class SlotFilled(Record, frozen=True):
    character: int
    skill: Skill

    def words(self, reader: Reader) -> Words:
        kind = "memory" if self.skill is Skill.OBSERVATION else self.skill.label
        details = ("Their next scene starts Rhapsodic",) if self.skill is Skill.LOVE else ()
        return Words(f"{reader.character(self.character)} fills a {kind} slot", details)
