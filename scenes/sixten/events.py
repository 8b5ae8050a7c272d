"""What the log says about moods and profiles."""

from campaigns.history.events import LogEvent, SceneId, Topic, Words
from campaigns.history.viewpoint import Viewpoint
from rules.sixten.dice import Set
from rules.sixten.moods import Mood
from rules.sixten.profiles import AnyProfile
from rules.sixten.scene import Plan
from rules.sixten.skills import Skill, Stat
from rules.sixten.thresholds import Threshold
from rules.state import CharacterId, State
from rules.wording import counted
from scenes.events import CharacterEntered, SceneEnded, SceneStarted

ProfileMoves = tuple[tuple[SceneId, CharacterId, AnyProfile | None, AnyProfile], ...]  # from, to


class MoodArrival(State, frozen=True):
    character: CharacterId
    forced: Mood | None
    gains: tuple[tuple[Skill, int], ...]

    def details(self, reader: Viewpoint) -> list[str]:
        if not reader.sees(self.character):
            return []
        name = reader.character(self.character)
        forced = [f"{name} is forced to be {self.forced.label}"] if self.forced else []
        return forced + [
            f"{name} learned from a collision: {skill.label} rises to {rating}"
            for skill, rating in self.gains
        ]


class SixTenSceneStarted(SceneStarted, frozen=True):
    kind = "SceneStarted"

    arrivals: tuple[MoodArrival, ...]

    def words(self, reader: Viewpoint) -> Words:
        details = [line for arrival in self.arrivals for line in arrival.details(reader)]
        return Words(super().words(reader).text, tuple(details))


class SixTenEntered(LogEvent, frozen=True):
    kind = "Entered"
    topic = Topic.SCENES

    scene: SceneId
    arrival: MoodArrival

    def entrances(self) -> list[tuple[int, int]]:
        return [(self.arrival.character, self.scene)]

    def words(self, reader: Viewpoint) -> Words:
        text = CharacterEntered(self.scene, self.arrival.character).words(reader)
        return Words(text, tuple(self.arrival.details(reader)))


class MoodRecovery(State, frozen=True):
    character: CharacterId
    is_gmc: bool
    mood: Mood
    threshold: Threshold


class SixTenSceneEnded(SceneEnded, frozen=True):
    kind = "SceneEnded"

    recoveries: tuple[MoodRecovery, ...]

    def words(self, reader: Viewpoint) -> Words:
        details = tuple(
            f"{reader.character(each.character)} stayed {each.mood.label}: "
            f"+1 {each.threshold.short}"
            for each in self.recoveries
            if reader.is_gm or not each.is_gmc
        )
        return Words(super().words(reader).text, details)


class MoodTaken(LogEvent, frozen=True):
    kind = "MoodTaken"
    topic = Topic.SCENES

    character: CharacterId
    mood: Mood
    forced: bool = False

    def words(self, reader: Viewpoint) -> str:
        how = "is forced to be" if self.forced else "is"
        return f"{reader.character(self.character)} {how} {self.mood.label}"


class RhapsodyAsked(LogEvent, frozen=True):
    kind = "RhapsodyAsked"
    topic = Topic.SCENES

    character: CharacterId
    declined: bool = False

    def words(self, reader: Viewpoint) -> str:
        how = "does not turn" if self.declined else "asks to turn"
        return f"{reader.character(self.character)} {how} Rhapsodic"


class PlanChanged(LogEvent, frozen=True):
    kind = "Planned"
    topic = Topic.SCENES

    scene: SceneId
    character: CharacterId
    before: Plan
    after: Plan

    def words(self, reader: Viewpoint) -> str:
        who = f"{reader.character(self.character)} in {reader.scene(self.scene)}"
        before = self.before
        after = self.after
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


class ProfilesDealt(LogEvent, frozen=True):
    kind = "Dealt"
    topic = Topic.SCENES

    moves: ProfileMoves

    def words(self, reader: Viewpoint) -> Words:
        details = tuple(
            f"{reader.character(character)} in {reader.scene(scene)}: {after.label}"
            + (f", in place of {before.label}" if before else "")
            for scene, character, before, after in self.moves
        )
        return Words(f"{counted(len(details), 'profile')} dealt", details)


class SituationSwitched(LogEvent, frozen=True):
    kind = "SituationSwitched"
    topic = Topic.SCENES

    character: CharacterId
    on: bool

    def words(self, reader: Viewpoint) -> str:
        state = "applies" if self.on else "no longer applies"
        return f"The situational Flaw of {reader.character(self.character)} {state}"


class TraitPulled(LogEvent, frozen=True):
    kind = "TraitPulled"
    topic = Topic.SCENES

    character: CharacterId
    stat: Stat
    entries: tuple[Set | None, ...]

    def words(self, reader: Viewpoint) -> str:
        pulled = ", ".join(str(entry or "F") for entry in self.entries) or "nothing"
        return f"{reader.character(self.character)} pulls {pulled} for {self.stat.trait}"
