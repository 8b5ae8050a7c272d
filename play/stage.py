"""What is being played now, loaded once for all who watch it."""

from collections import defaultdict

from campaigns.models import Campaign
from characters.sixten.cards import Card
from encounters.models import Round
from encounters.sixten.battle import Battle
from encounters.sixten.board import Board
from scenes.models import Appearance, Scene, Status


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
        return [Card.of(each.pk, each.name, each.sheet, for_gm) for each in characters]

    def is_waiting_for(self, character: int) -> bool:
        return any(f.id == character for each in self.battles.values() for f in each.outstanding)
