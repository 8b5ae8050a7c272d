"""What is being played now, loaded once for all who watch it."""

from collections import defaultdict
from functools import cached_property

from campaigns.log import Reader
from campaigns.models import Campaign
from characters.sixten.cards import Card
from encounters.models import Round
from encounters.sixten import consequence_views
from encounters.sixten.battle import Battle
from encounters.sixten.board import Board
from play.sixten.recent import Shown, latest_rolls
from rules.sixten.fight.counting import questions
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
        rounds = {each.encounter.scene_id: each for each in Round.current(campaign)}
        self.paused = {scene: each for scene, each in rounds.items() if each.encounter.paused}
        self.battles = {s: Battle(each) for s, each in rounds.items() if s not in self.paused}

    @classmethod
    def of(cls, campaign: Campaign) -> "Stage":
        return campaign.once("stage", lambda: cls(campaign))

    def board(self, scene: Scene, for_gm: bool) -> Board | None:
        battle = self.battles.get(scene.pk)
        if battle is None:
            return None
        reader = Reader(self.campaign, for_gm)
        return self.campaign.once(("board", scene.pk, for_gm), lambda: Board(battle, reader))

    def cards(self, scene: Scene) -> list[Card]:
        """Those whom the table sees."""
        seen, reader = (
            (e for e in self.casts[scene.pk] if not e.hidden),
            Reader(self.campaign, False),
        )
        return self.campaign.once(
            ("cards", scene.pk), lambda: [Card.of(each.character, reader) for each in seen]
        )

    def since(self, scene: Scene) -> int:
        """The revision at which its round began, or else the scene itself."""
        battle = self.battles.get(scene.pk)
        return battle.round.begun if battle else scene.started or 0

    def news(self, scene: Scene) -> list[str]:
        return consequence_views.news(self.campaign, self.since(scene))

    def rolls(self, scene: Scene | None, for_gm: bool) -> list[Shown]:
        """The latest of this round or this scene, or else since the last scene ended."""
        if scene is None:
            ends = self.campaign.entries.filter(kind=SceneEnded.kind, undone=None)
            since = self.campaign.once("last end", lambda: ends.order_by("revision").last())
            return latest_rolls(self.campaign, since.revision if since else 0, for_gm)
        return latest_rolls(self.campaign, self.since(scene), for_gm)

    def is_waiting_for(self, character: int) -> bool:
        return character in self._awaited

    @cached_property
    def _awaited(self) -> set[int]:
        """The PCs who have to roll, or to answer a question."""
        awaited = set()
        for battle in self.battles.values():
            awaited |= {fighter.id for fighter in battle.outstanding}
            awaited |= {each.about for each in questions(battle.fight) if not each.is_for_gm}
        return awaited
