from collections.abc import Iterable

from campaigns.history.events import LogEvent, SceneId, Topic
from campaigns.history.viewpoint import Viewpoint


class QuickNote(LogEvent, frozen=True):
    kind = "QuickNote"
    topic = Topic.SCENES
    is_written_for_recap = True

    text: str
    scene: SceneId | None = None  # the one that the GM was watching

    def words(self, reader: Viewpoint) -> str:
        return f"For the recap: {self.text}"

    def highlights(self, reader: Viewpoint) -> Iterable[str]:
        return [self.text]
