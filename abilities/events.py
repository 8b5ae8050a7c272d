"""What the log says about abilities. Every one of these is secret."""

from campaigns.history.events import LogEvent, Topic
from campaigns.history.viewpoint import Viewpoint
from rules.state import CharacterId
from rules.wording import listed


class AbilityChanged(LogEvent, frozen=True):
    """With no name `before` it is new, and with none `after` it is removed."""

    kind = "AbilityChanged"
    topic = Topic.SHEETS

    character: CharacterId
    before: str
    after: str

    def words(self, reader: Viewpoint) -> str:
        name = reader.character(self.character)
        if not self.before:
            return f"{name} gains the ability “{self.after}”"
        if not self.after:
            return f"{name} loses the ability “{self.before}”"
        renamed = f", and is now “{self.after}”" if self.after != self.before else ""
        return f"{name}: the ability “{self.before}” is edited{renamed}"


class AbilityUsed(LogEvent, frozen=True):
    kind = "AbilityUsed"
    topic = Topic.ENCOUNTERS

    character: CharacterId
    ability: str
    other: CharacterId | None = None
    on_every_pc: bool = False

    def words(self, reader: Viewpoint) -> str:
        used = f"{reader.character(self.character)} uses “{self.ability}”"
        if self.on_every_pc:
            return f"{used} on every PC there"
        return f"{used} on {reader.character(self.other)}" if self.other else used


class RemindersSkipped(LogEvent, frozen=True):
    kind = "RemindersSkipped"
    topic = Topic.ENCOUNTERS

    abilities: tuple[str, ...]

    def words(self, reader: Viewpoint) -> str:
        return f"Skipped: {listed(f'“{name}”' for name in self.abilities)}"
