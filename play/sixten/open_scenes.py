"""The open scenes with their rounds."""

from functools import cached_property

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign
from encounters.sixten import open_consequences
from encounters.sixten.board import Board
from encounters.sixten.round_store import RoundStore, current_rounds
from play import open_scenes
from play.sixten.recent_rolls import RecentRoll, latest_rolls
from rules.sixten.fight.counting import questions
from scenes.models import Scene


class SixTenOpenScenes(open_scenes.OpenScenes):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        rounds = {each.encounter.scene_id: each for each in current_rounds(campaign.pk)}
        self.paused = {scene: each for scene, each in rounds.items() if each.encounter.paused}
        self.battles = {
            s: RoundStore(each, self.ever_cast[s])
            for s, each in rounds.items()
            if s not in self.paused
        }

    def board(self, scene: Scene, for_gm: bool) -> Board | None:
        battle = self.battles.get(scene.pk)
        if battle is None:
            return None
        reader = Viewpoint(self.campaign, for_gm)
        return self.campaign.once(("board", scene.pk, for_gm), lambda: Board(battle, reader))

    def since(self, scene: Scene | None) -> int:
        battle = self.battles.get(scene.pk) if scene else None
        return battle.round.begun if battle else super().since(scene)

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
        for battle in self.battles.values():
            awaited |= {fighter.id for fighter in battle.outstanding}
            awaited |= {each.about for each in questions(battle.fight) if not each.is_for_gm}
        return awaited
