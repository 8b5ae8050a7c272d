"""What the log says of a tuned fight. Only the GMs read it."""

from campaigns.history.events import LogEvent, SceneId, Topic, Words, event_of
from campaigns.history.viewpoint import Viewpoint
from rules.sixten.profiles import AnyProfile
from rules.sixten.tuning.aims import Aim
from rules.state import CharacterId
from rules.wording import listed
from scenes.models import Scene
from scenes.sixten.events import ProfileMoves, ProfilesDealt


class FightTuned(LogEvent, frozen=True):
    kind = "FightTuned"
    topic = Topic.SCENES

    scene: SceneId
    aim: Aim
    meets_aim: bool
    search: str  # its seed
    offer: int  # its place among that search's
    pins: tuple[tuple[CharacterId, AnyProfile], ...]
    added: tuple[CharacterId, ...] = ()
    removed: tuple[CharacterId, ...] = ()
    moves: ProfileMoves = ()  # of dealt profiles that made way

    def words(self, reader: Viewpoint) -> Words:
        how = "Tuned" if self.meets_aim else "Tuned, short of the aim"
        details = [
            f"{profile.label} is pinned for {reader.character(pk)}" for pk, profile in self.pins
        ]
        for verb, who in (("Added", self.added), ("Removed", self.removed)):
            if who:
                details.append(f"{verb}: {listed(map(reader.character, who))}")
        details += ProfilesDealt(self.moves).words(reader).details
        return Words(f"{how}: {self.aim} in {reader.scene(self.scene)}", tuple(details))


def last_tuning(scene: Scene) -> FightTuned | None:
    """Unless it has been undone."""
    entries = scene.campaign.entries.filter(kind=FightTuned.kind, undone=None, data__scene=scene.pk)
    entry = entries.defer("changes").order_by("pk").last()
    event = event_of(entry) if entry else None
    return event if isinstance(event, FightTuned) else None
