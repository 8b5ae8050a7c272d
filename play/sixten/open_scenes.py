"""The open scenes with their rounds."""

from functools import cached_property

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign
from characters.sixten.rulebook import options_of
from encounters.sixten import open_consequences
from encounters.sixten.board import Board
from encounters.sixten.round_store import RoundStore, current_rounds
from play.open_scenes import OpenScenes
from play.sixten.recent_rolls import RecentRoll, latest_rolls
from rules.sixten.fight.counting import questions
from scenes.models import Scene


class SixTenOpenScenes(OpenScenes):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        rounds = {each.encounter.scene_id: each for each in current_rounds(campaign.pk)}
        self.paused = {scene: each for scene, each in rounds.items() if each.encounter.paused}
        self.battles = {
            scene: RoundStore(each, self.ever_cast[scene], options_of(campaign))
            for scene, each in rounds.items()
            if scene not in self.paused
        }

    def board(self, scene: Scene, for_gm: bool) -> Board | None:
        store = self.battles.get(scene.pk)
        if store is None:
            return None
        reader = Viewpoint(self.campaign, for_gm)
        return self.campaign.once(("board", scene.pk, for_gm), lambda: Board(store, reader))

    def since(self, scene: Scene | None) -> int:
        store = self.battles.get(scene.pk) if scene else None
        return store.round.begun if store else super().since(scene)

    def news(self, scene: Scene) -> list[str]:
        return open_consequences.news(self.campaign, self.since(scene))

    def rolls(self, scene: Scene | None, for_gm: bool) -> list[RecentRoll]:
        """The latest of this round or this scene, or else since the last scene ended."""
        return latest_rolls(self.campaign, self.since(scene), for_gm)

    def is_waiting_for(self, character: int) -> bool:
        return character in self._awaited

    @cached_property
    def _awaited(self) -> set[int]:
        """The PCs who have to roll, or to answer a question."""
        awaited = set()
        for store in self.battles.values():
            awaited |= {fighter.id for fighter in store.outstanding}
            awaited |= {each.about for each in questions(store.fight) if not each.is_for_gm}
        return awaited
