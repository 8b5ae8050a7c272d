"""What is being played now, loaded once for all who watch it."""

from collections import defaultdict
from typing import Any, Self

from campaigns.log import Reader
from campaigns.models import Campaign
from characters import games
from characters.ways import Face
from scenes.models import Appearance, Scene, Status
from scenes.records import SceneEnded


class Stage:
    """Each game adds its encounters."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        scenes = Scene.objects.filter(campaign=campaign, status=Status.OPEN)
        self.scenes = {scene.pk: scene for scene in scenes}
        self.watched = max(self.scenes.values(), key=lambda scene: scene.watched, default=None)
        present = Appearance.of(campaign).filter(present=True)
        self.present = {each.character_id: each for each in present}
        self.casts: dict[int, list[Appearance]] = defaultdict(list)
        for appearance in self.present.values():
            self.casts[appearance.scene_id].append(appearance)

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        return campaign.once("stage", lambda: cls(campaign))

    def cards(self, scene: Scene) -> list[Face]:
        """Those whom the table sees."""
        ways, reader = games.of(self.campaign), Reader(self.campaign, is_gm=False)
        seen = (each.character for each in self.casts[scene.pk] if not each.hidden)
        return self.campaign.once(("cards", scene.pk), lambda: [ways.card(c, reader) for c in seen])

    def interlude(self, scene: Scene) -> dict[str, Any]:
        """The scene as the table sees it."""
        return {"title": scene.title, "cards": self.cards(scene), "picture": scene.picture_url}

    def since(self, scene: Scene | None) -> int:
        """The revision at which it started or, between scenes, at which the last one ended."""
        if scene:
            return scene.started or 0
        ends = self.campaign.entries.filter(kind=SceneEnded.kind, undone=None)
        last = self.campaign.once("last end", lambda: ends.order_by("revision").last())
        return last.revision if last else 0

    def is_waiting_for(self, character: int) -> bool:
        raise NotImplementedError
