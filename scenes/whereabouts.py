"""Who was in which of some scenes, at any revision."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from campaigns import extensions
from campaigns.history.events import LogEvent, Topic, event_of
from campaigns.history.stored_ids import ids_in
from campaigns.models import Campaign
from scenes.events import Left
from scenes.models import Appearance, Scene


class Move(NamedTuple):
    """They sort in the order that they happened: within one action, leaving comes first."""

    revision: int
    enters: bool
    scene: int


class Whereabouts:
    def __init__(self, campaign: Campaign, scenes: Sequence[Scene]) -> None:
        self._scenes = {scene.pk: scene for scene in scenes if scene.started}
        self._moves: dict[int, list[Move]] = defaultdict(list)
        cast = Appearance.objects.filter(scene__in=self._scenes, entered__isnull=False)
        for character, entered, scene in cast.values_list("character", "entered", "scene"):
            self._moves[character].append(Move(entered or 0, True, scene))
        # An appearance has only its first entrance. The log has the comings and goings after it.
        since = min((scene.started or 0 for scene in self._scenes.values()), default=None)
        if since is not None:
            self._read_log(campaign, since)

    def _read_log(self, campaign: Campaign, since: int) -> None:
        kinds = [kind for kind, it in extensions.event_types.items() if it.topic == Topic.SCENES]
        entries = campaign.entries.filter(kind__in=kinds, revision__gte=since, undone=None)
        for entry in entries.defer("changes"):
            event = event_of(entry)
            for character, scene in event.entrances():
                self._moves[character].append(Move(entry.revision, True, scene))
            if isinstance(event, Left):
                self._moves[event.character].append(Move(entry.revision, False, event.scene))

    def scene_of(self, character: int, revision: int) -> int | None:
        """Once the action of that revision was done."""
        moves = (move for move in self._moves[character] if move.revision <= revision)
        last = max(moves, default=None)
        scene = self._scenes.get(last.scene) if last and last.enters else None
        if scene is None or (scene.ended and scene.ended <= revision):
            return None
        return scene.pk

    def scene_of_event(self, event: LogEvent, revision: int) -> int | None:
        """The one that it names, or else the one that its characters were in."""
        ids = ids_in(event)
        named = [scene for scene in ids["scene"] if scene in self._scenes]
        theirs = (self.scene_of(character, revision - 1) for character in ids["character"])
        return named[0] if named else next(filter(None, theirs), None)

    def scenes_since(self, character: int, revision: int) -> set[int]:
        """Those that the character was in when it came, or has entered from then on."""
        moves = self._moves[character]
        entered = {move.scene for move in moves if move.enters and move.revision >= revision}
        then = self.scene_of(character, revision - 1)
        return entered | {then} if then else entered
