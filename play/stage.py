"""What is being played now, loaded once for all who watch it."""

from collections import defaultdict

from campaigns.models import Campaign
from characters.sixten.cards import Card
from encounters.models import Round
from encounters.sixten.battle import Battle
from encounters.sixten.board import Board
from play.sixten.recent import Shown, latest_rolls
from scenes.models import Appearance, Scene, Status
from scenes.records import SceneEnded


class Stage:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        scenes = Scene.objects.filter(campaign=campaign, status=Status.OPEN)
        self.scenes = {scene.pk: scene for scene in scenes}
        self.watched = max(self.scenes.values(), key=lambda scene: scene.watched, default=None)
        self.present = {
            each.character_id: each for each in Appearance.of(campaign).filter(present=True)
        }
        self.casts: dict[int, list[Appearance]] = defaultdict(list)
        for appearance in self.present.values():
            self.casts[appearance.scene_id].append(appearance)
        self.battles = {each.encounter.scene_id: Battle(each) for each in Round.current(campaign)}

    @classmethod
    def of(cls, campaign: Campaign) -> "Stage":
        return campaign.once("stage", lambda: cls(campaign))

    def board(self, scene: Scene, for_gm: bool) -> Board | None:
        battle = self.battles.get(scene.pk)
        if battle is None:
            return None
        return self.campaign.once(("board", scene.pk, for_gm), lambda: Board(battle, for_gm))

    def cards(self, scene: Scene, for_gm: bool) -> list[Card]:
        characters = (appearance.character for appearance in self.casts[scene.pk])
        return [Card.of(each, for_gm) for each in characters]

    def rolls(self, scene: Scene | None, for_gm: bool) -> list[Shown]:
        """The latest of this round or this scene, or else since the last scene ended."""
        if scene is None:
            ends = self.campaign.entries.filter(kind=SceneEnded.kind, undone=None)
            since = self.campaign.once("last end", lambda: ends.order_by("revision").last())
            return latest_rolls(self.campaign, since.revision if since else 0, for_gm)
        battle = self.battles.get(scene.pk)
        return latest_rolls(
            self.campaign, battle.round.begun if battle else scene.started or 0, for_gm
        )

    def is_waiting_for(self, character: int) -> bool:
        return any(f.id == character for each in self.battles.values() for f in each.outstanding)
