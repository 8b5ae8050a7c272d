"""What the log says about scenes."""

from enum import StrEnum

from campaigns.history.events import LogEvent, SceneId, SessionId, Topic, Words
from campaigns.history.viewpoint import Viewpoint
from rules.sides import Side
from rules.state import CharacterId
from rules.wording import counted, listed


class ScenePrepared(LogEvent, frozen=True):
    kind = "ScenePrepared"
    topic = Topic.SCENES

    scene: SceneId
    how: str  # such as added, renamed, moved or deleted

    def words(self, reader: Viewpoint) -> str:
        return f"The scene {reader.scene(self.scene)} is {self.how}"


class SceneFact(StrEnum):
    KIND = "kind"
    PLACE = "place"
    DATE = "date"
    BACKDROP = "backdrop"


class SceneSet(LogEvent, frozen=True):
    kind = "SceneSet"
    topic = Topic.SCENES

    scene: SceneId
    fact: SceneFact

    def words(self, reader: Viewpoint) -> str:
        return f"The {self.fact} of the scene {reader.scene(self.scene)} is changed"


class CastChanged(LogEvent, frozen=True):
    kind = "CastChanged"
    topic = Topic.SCENES

    scene: SceneId
    character: CharacterId
    added: bool

    def words(self, reader: Viewpoint) -> str:
        how = "is cast in" if self.added else "is taken out of"
        return f"{reader.character(self.character)} {how} {reader.scene(self.scene)}"


class SceneStarted(LogEvent, frozen=True):
    kind = "SceneOpened"
    topic = Topic.SCENES

    scene: SceneId

    def words(self, reader: Viewpoint) -> Words:
        return Words(f"{reader.scene(self.scene)} starts")


class SceneEnded(LogEvent, frozen=True):
    kind = "SceneClosed"
    topic = Topic.SCENES

    scene: SceneId

    def words(self, reader: Viewpoint) -> Words:
        return Words(f"{reader.scene(self.scene)} ends")


class CharacterEntered(LogEvent, frozen=True):
    kind = "CharacterEntered"
    topic = Topic.SCENES

    scene: SceneId
    character: CharacterId

    def entrances(self) -> list[tuple[int, int]]:
        return [(self.character, self.scene)]

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.character(self.character)} enters {reader.scene(self.scene)}"


class Left(LogEvent, frozen=True):
    kind = "Left"
    topic = Topic.SCENES

    scene: SceneId
    character: CharacterId

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.character(self.character)} leaves {reader.scene(self.scene)}"


class SideTaken(LogEvent, frozen=True):
    kind = "SideTaken"
    topic = Topic.SCENES

    character: CharacterId
    side: Side

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.character(self.character)} sides with {self.side.label.lower()}"


class StoodAside(LogEvent, frozen=True):
    kind = "StoodAside"
    topic = Topic.SCENES

    character: CharacterId

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.character(self.character)} takes no side"


class FateMet(LogEvent, frozen=True):
    kind = "FateMet"
    topic = Topic.SCENES

    character: CharacterId
    fate: str | None

    notable = True

    def highlights(self, reader: Viewpoint) -> list[str]:
        how = {"dead": "died", "retired": "retired"}[self.fate] if self.fate else "came back"
        return [f"{reader.character(self.character)} {how}"]

    def words(self, reader: Viewpoint) -> str:
        how = {"dead": "dies", "retired": "retires"}[self.fate] if self.fate else "is back"
        return f"{reader.character(self.character)} {how}"


class Masked(LogEvent, frozen=True):
    kind = "Masked"
    topic = Topic.SCENES

    character: CharacterId
    hidden: bool
    alias: str

    def words(self, reader: Viewpoint) -> str:
        disguises = []
        if self.hidden:
            disguises.append("is hidden")
        if self.alias:
            disguises.append(f"goes as “{self.alias}”")
        return f"{reader.character(self.character)} {listed(disguises) or 'appears openly'}"


class Revealed(LogEvent, frozen=True):
    kind = "Revealed"
    topic = Topic.SCENES

    character: CharacterId
    alias: str = ""  # the one that was dropped

    notable = True

    def highlights(self, reader: Viewpoint) -> list[str]:
        name = reader.character(self.character)
        if not self.alias:
            return [f"{name} came into view"]
        if reader.mask(self.character):
            return [f"{self.alias} was unmasked"]
        return [f"{self.alias} turned out to be {name}"]

    def words(self, reader: Viewpoint) -> str:
        name = reader.character(self.character)
        if self.alias and reader.mask(self.character):  # the reveal was undone
            return f"{self.alias} is revealed"
        return f"{self.alias} is revealed as {name}" if self.alias else f"{name} comes into view"


class ExtrasAdded(LogEvent, frozen=True):
    kind = "ExtrasAdded"
    topic = Topic.SCENES

    scene: SceneId
    characters: tuple[CharacterId, ...]

    def words(self, reader: Viewpoint) -> str:
        names = listed(map(reader.character, self.characters))
        return f"Added to {reader.scene(self.scene)}: {names}"


class PictureShown(LogEvent, frozen=True):
    kind = "PictureShown"
    topic = Topic.SCENES

    scene: SceneId
    on: bool

    def words(self, reader: Viewpoint) -> str:
        how = "on show" if self.on else "taken down"
        return f"A picture is {how} in {reader.scene(self.scene)}"


class Erased(LogEvent, frozen=True):
    kind = "Erased"
    topic = Topic.SCENES

    sort: str  # character, scene or picture
    number: int

    def words(self, reader: Viewpoint) -> str:
        return f"Erased from the bin: {counted(self.number, self.sort)}"


class SessionPrepared(LogEvent, frozen=True):
    kind = "SessionPrepared"
    topic = Topic.SCENES

    session: SessionId
    how: str  # added, renamed or deleted

    def words(self, reader: Viewpoint) -> str:
        return f"Game session {reader.name('session', self.session)} is {self.how}"


class SessionEnded(LogEvent, frozen=True):
    kind = "SessionEnded"
    topic = Topic.SCENES

    session: SessionId

    def words(self, reader: Viewpoint) -> str:
        return f"Game session {reader.name('session', self.session)} ends"


class SessionTakenUp(LogEvent, frozen=True):
    kind = "SessionTakenUp"
    topic = Topic.SCENES

    session: SessionId

    def words(self, reader: Viewpoint) -> str:
        return f"Game session {reader.name('session', self.session)} begins"


class AttendanceChanged(LogEvent, frozen=True):
    kind = "Attendance"
    topic = Topic.SCENES

    character: CharacterId
    absent: bool

    def words(self, reader: Viewpoint) -> str:
        how = "is absent" if self.absent else "is here after all"
        return f"The player of {reader.character(self.character)} {how}"
