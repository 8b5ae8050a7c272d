"""What is being played now, loaded once for all who watch it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Self

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign
from campaigns.web.context import Context
from characters.access import shown_pcs
from characters.game import sheets_of
from characters.models import Character
from characters.public_ids import in_public_order
from characters.summary import CharacterSummary
from scenes.events import SceneEnded
from scenes.models import Appearance, Scene, Status


@prepared
def _open_scenes(campaign_id: int) -> QuerySet[Scene]:
    return Scene.objects.filter(campaign=campaign_id, status=Status.OPEN)


@dataclass(frozen=True)
class PublicScene(Context):
    """A scene as the table sees it."""

    title: str
    cards: Callable[[], list[CharacterSummary]]  # called only by a template that shows them
    picture: str


class OpenScenes:
    """Each game adds its encounters."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.scenes = {scene.pk: scene for scene in _open_scenes(campaign.pk)}
        self.watched = max(self.scenes.values(), key=lambda scene: scene.watched, default=None)
        self.ever_cast = {pk: Appearance.cast_of(pk) for pk in self.scenes}
        self.casts = {pk: [a for a in cast if a.present] for pk, cast in self.ever_cast.items()}
        self.present = {each.character_id: each for cast in self.casts.values() for each in cast}

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        return campaign.once("stage", lambda: cls(campaign))

    @cached_property
    def pcs(self) -> list[Character]:
        return shown_pcs(self.campaign)

    def cards(self, scene: Scene) -> list[CharacterSummary]:
        """Those whom the table sees."""
        sheets = sheets_of(self.campaign)
        reader = Viewpoint(self.campaign, is_gm=False)
        seen = (each.character for each in self.casts[scene.pk] if not each.hidden)
        return self.campaign.once(
            ("cards", scene.pk),
            lambda: [sheets.card(each, reader) for each in in_public_order(reader, seen)],
        )

    def interlude(self, scene: Scene) -> PublicScene:
        return PublicScene(scene.title, partial(self.cards, scene), scene.picture_url)

    def since(self, scene: Scene | None) -> int:
        """The revision at which it started or, between scenes, at which the last one ended."""
        if scene:
            return scene.started or 0
        ends = self.campaign.entries.filter(kind__in=SceneEnded.kinds(), undone=None)
        last = self.campaign.once("last end", lambda: ends.order_by("revision").last())
        return last.revision if last else 0

    def is_waiting_for(self, character: int) -> bool:
        raise NotImplementedError
