from campaigns.history.events import LogEvent, SceneId, Topic
from campaigns.history.viewpoint import Viewpoint


class PageTied(LogEvent, frozen=True):
    """For the GM only. It holds the page's title, since the page may be erased."""

    kind = "PageTied"
    topic = Topic.SCENES

    scene: SceneId
    title: str
    is_tied: bool

    def words(self, reader: Viewpoint) -> str:
        how = "is tied to" if self.is_tied else "is no longer tied to"
        return f"“{self.title}” {how} {reader.scene(self.scene)}"
