"""What the log says about scenes."""

from campaigns.log import Reader, Record, SceneId, SessionId, Topic, Words
from rules.sides import Side
from rules.sixten.dice import Set
from rules.sixten.moods import Mood
from rules.sixten.profiles import Profile
from rules.sixten.scene import Plan
from rules.sixten.skills import Skill, Stat
from rules.sixten.thresholds import Threshold
from rules.state import State, Who
from rules.wording import counted, listed


class ScenePrepared(Record, frozen=True):
    kind = "ScenePrepared"
    topic = Topic.SCENES

    scene: SceneId
    how: str  # such as added, renamed, moved or deleted

    def words(self, reader: Reader) -> str:
        return f"The scene {reader.scene(self.scene)} is {self.how}"


class CastChanged(Record, frozen=True):
    kind = "CastChanged"
    topic = Topic.SCENES

    scene: SceneId
    character: Who
    added: bool

    def words(self, reader: Reader) -> str:
        how = "is cast in" if self.added else "is taken out of"
        return f"{reader.character(self.character)} {how} {reader.scene(self.scene)}"


class Arrival(State, frozen=True):
    character: Who
    forced: Mood | None
    gains: tuple[tuple[Skill, int], ...]

    def details(self, reader: Reader) -> list[str]:
        if not reader.sees(self.character):
            return []
        name = reader.character(self.character)
        forced = [f"{name} is forced to be {self.forced.label}"] if self.forced else []
        return forced + [
            f"{name} learned from a collision: {skill.label} rises to {rating}"
            for skill, rating in self.gains
        ]


class SceneStarted(Record, frozen=True):
    kind = "SceneStarted"
    topic = Topic.SCENES

    scene: SceneId
    arrivals: tuple[Arrival, ...]

    def words(self, reader: Reader) -> Words:
        details = [line for arrival in self.arrivals for line in arrival.details(reader)]
        return Words(f"{reader.scene(self.scene)} starts", tuple(details))


class Entered(Record, frozen=True):
    kind = "Entered"
    topic = Topic.SCENES

    scene: SceneId
    arrival: Arrival

    def words(self, reader: Reader) -> Words:
        text = f"{reader.character(self.arrival.character)} enters {reader.scene(self.scene)}"
        return Words(text, tuple(self.arrival.details(reader)))


class Left(Record, frozen=True):
    kind = "Left"
    topic = Topic.SCENES

    scene: SceneId
    character: Who

    def words(self, reader: Reader) -> str:
        return f"{reader.character(self.character)} leaves {reader.scene(self.scene)}"


class Recovery(State, frozen=True):
    character: Who
    is_gmc: bool
    mood: Mood
    threshold: Threshold


class SceneEnded(Record, frozen=True):
    kind = "SceneEnded"
    topic = Topic.SCENES

    scene: SceneId
    recoveries: tuple[Recovery, ...]

    def words(self, reader: Reader) -> Words:
        details = tuple(
            f"{reader.character(each.character)} stayed {each.mood.label}: "
            f"+1 {each.threshold.short}"
            for each in self.recoveries
            if reader.is_gm or not each.is_gmc
        )
        return Words(f"{reader.scene(self.scene)} ends", details)


class MoodTaken(Record, frozen=True):
    kind = "MoodTaken"
    topic = Topic.SCENES

    character: Who
    mood: Mood
    forced: bool = False

    def words(self, reader: Reader) -> str:
        how = "is forced to be" if self.forced else "is"
        return f"{reader.character(self.character)} {how} {self.mood.label}"


class RhapsodyAsked(Record, frozen=True):
    kind = "RhapsodyAsked"
    topic = Topic.SCENES

    character: Who
    declined: bool = False

    def words(self, reader: Reader) -> str:
        how = "does not turn" if self.declined else "asks to turn"
        return f"{reader.character(self.character)} {how} Rhapsodic"


class Planned(Record, frozen=True):
    kind = "Planned"
    topic = Topic.SCENES

    scene: SceneId
    character: Who
    before: Plan
    after: Plan

    def words(self, reader: Reader) -> str:
        who = f"{reader.character(self.character)} in {reader.scene(self.scene)}"
        before, after = self.before, self.after
        if before.bystander != after.bystander:
            return f"{who} {'is a bystander' if after.bystander else 'acts'}"
        if before.waived != after.waived:
            waived = ", ".join(rule.label for rule in after.waived)
            return f"Waived for {who}: {waived}" if waived else f"Both rules bind {who} again"
        if (before.mood, before.forced) != (after.mood, after.forced):
            if after.mood is None:
                return f"No mood is planned for {who}"
            return f"{after.mood.label} is {'forced on' if after.forced else 'planned for'} {who}"
        if after.pinned and after.profile:
            return f"{after.profile.label} is pinned for {who}"
        return f"The profile of {who} is unpinned"


class Dealt(Record, frozen=True):
    kind = "Dealt"
    topic = Topic.SCENES

    moves: tuple[tuple[SceneId, Who, Profile | None, Profile], ...]  # from, and to

    def words(self, reader: Reader) -> Words:
        details = tuple(
            f"{reader.character(character)} in {reader.scene(scene)}: {after.label}"
            + (f", in place of {before.label}" if before else "")
            for scene, character, before, after in self.moves
        )
        return Words(f"{counted(len(details), 'profile')} dealt", details)


class SituationSwitched(Record, frozen=True):
    kind = "SituationSwitched"
    topic = Topic.SCENES

    character: Who
    on: bool

    def words(self, reader: Reader) -> str:
        state = "applies" if self.on else "no longer applies"
        return f"The situational Flaw of {reader.character(self.character)} {state}"


class SideTaken(Record, frozen=True):
    kind = "SideTaken"
    topic = Topic.SCENES

    character: Who
    side: Side

    def words(self, reader: Reader) -> str:
        return f"{reader.character(self.character)} sides with {self.side.label.lower()}"


class FateMet(Record, frozen=True):
    kind = "FateMet"
    topic = Topic.SCENES

    character: Who
    fate: str | None

    notable = True

    def words(self, reader: Reader) -> str:
        how = {"dead": "dies", "retired": "retires"}[self.fate] if self.fate else "is back"
        return f"{reader.character(self.character)} {how}"


class Masked(Record, frozen=True):
    kind = "Masked"
    topic = Topic.SCENES

    character: Who
    hidden: bool
    alias: str

    def words(self, reader: Reader) -> str:
        ways = ["is hidden"] * self.hidden + [f"goes as “{self.alias}”"] * bool(self.alias)
        return f"{reader.character(self.character)} {listed(ways) or 'appears openly'}"


class Revealed(Record, frozen=True):
    kind = "Revealed"
    topic = Topic.SCENES

    character: Who
    alias: str = ""  # the one that she has dropped

    notable = True

    def words(self, reader: Reader) -> str:
        name = reader.character(self.character)
        return f"{self.alias} is revealed as {name}" if self.alias else f"{name} comes into view"


class ExtrasAdded(Record, frozen=True):
    kind = "ExtrasAdded"
    topic = Topic.SCENES

    scene: SceneId
    characters: tuple[Who, ...]

    def words(self, reader: Reader) -> str:
        names = listed(map(reader.character, self.characters))
        return f"Added to {reader.scene(self.scene)}: {names}"


class TraitPulled(Record, frozen=True):
    kind = "TraitPulled"
    topic = Topic.SCENES

    character: Who
    stat: Stat
    entries: tuple[Set | None, ...]

    def words(self, reader: Reader) -> str:
        pulled = ", ".join(str(entry or "F") for entry in self.entries) or "nothing"
        return f"{reader.character(self.character)} pulls {pulled} for {self.stat.trait}"


class PictureShown(Record, frozen=True):
    kind = "PictureShown"
    topic = Topic.SCENES

    scene: SceneId
    on: bool

    def words(self, reader: Reader) -> str:
        return (
            f"A picture is {'on show' if self.on else 'taken down'} in {reader.scene(self.scene)}"
        )


class SessionPrepared(Record, frozen=True):
    kind = "SessionPrepared"
    topic = Topic.SCENES

    session: SessionId
    how: str  # added, renamed or deleted

    def words(self, reader: Reader) -> str:
        return f"Game session {reader.name('session', self.session)} is {self.how}"


class SessionEnded(Record, frozen=True):
    kind = "SessionEnded"
    topic = Topic.SCENES

    session: SessionId

    def words(self, reader: Reader) -> str:
        return f"Game session {reader.name('session', self.session)} ends"


class Attendance(Record, frozen=True):
    kind = "Attendance"
    topic = Topic.SCENES

    character: Who
    absent: bool

    def words(self, reader: Reader) -> str:
        how = "is absent" if self.absent else "is here after all"
        return f"The player of {reader.character(self.character)} {how}"
