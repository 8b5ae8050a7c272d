"""The open scenes with their combats, and the rolls that are waited for."""

from functools import cached_property

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign
from characters.models import Character
from encounters.step.board import Board, awaited
from encounters.step.combat_store import CombatStore
from encounters.step.models import StepCombat
from encounters.step.narration import NarratedEvent
from play.open_scenes import OpenScenes
from play.step.models import StepRoll
from play.step.recent_rolls import latest_rolls
from scenes.models import Scene


class StepOpenScenes(OpenScenes):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        unfinished = StepCombat.objects.filter(
            encounter__scene__campaign=campaign, encounter__ended=False
        )
        # Both by the id of the scene.
        self.paused: dict[int, StepCombat] = {}
        self.combats: dict[int, CombatStore] = {}
        for combat in unfinished.select_related("encounter"):
            if combat.encounter.paused:
                self.paused[combat.encounter.scene_id] = combat
            else:
                self.combats[combat.encounter.scene_id] = CombatStore(campaign, combat)

    def board(self, scene: Scene, for_gm: bool) -> Board | None:
        store = self.combats.get(scene.pk)
        if store is None:
            return None
        viewpoint = Viewpoint(self.campaign, for_gm)
        return self.campaign.once(("board", scene.pk, for_gm), lambda: Board(store, viewpoint))

    def rolls(
        self, scene: Scene | None, for_gm: bool, own: int | None = None
    ) -> list[NarratedEvent]:
        fighting = bool(scene and scene.pk in self.combats)
        return latest_rolls(self.campaign, self.since(scene), for_gm, fighting, own)

    @cached_property
    def calls(self) -> list[StepRoll]:
        rows = StepRoll.objects.filter(
            character__campaign=self.campaign, character__deleted_at=None, result__isnull=True
        )
        rows = rows.select_related("character", "rival").order_by("pk")
        return [each for each in rows if not each.character.sheet.fate]

    @cached_property
    def _awaited(self) -> set[int]:
        fighters = {who for store in self.combats.values() for who in awaited(store.fight)}
        return fighters | {each.character_id for each in self.calls}

    def is_waiting_for(self, character: int) -> bool:
        return character in self._awaited

    def secret_roll(self, character: Character) -> list[NarratedEvent]:
        """The character's last that the table may not see, while it is among the latest rolls."""
        appearance = self.present.get(character.pk)
        scene = self.scenes[appearance.scene_id] if appearance else None
        return [each for each in self.rolls(scene, False, character.pk) if each.secret][:1]
