"""Some scenes of the plan, as the grid shows them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from campaigns.models import Campaign
from campaigns.web.context import Context
from rules.sides import Side
from rules.state import LabelledEnum
from scenes.models import Appearance, Scene
from scenes.sides import has_encounter, side_in


@dataclass(frozen=True)
class Cell:
    scene: Scene
    appearance: Appearance | None = None
    mood: LabelledEnum | None = None
    note: str = ""
    warning: bool = False


@dataclass(frozen=True)
class AppearancePanel(Context):
    """What is shown beside the grid when a cell is selected, in any game."""

    appearance: Appearance
    side: Side | None  # None for a neutral GMC
    sides: list[Side]


class SceneGrid:
    def __init__(self, campaign: Campaign, scenes: Sequence[Scene]) -> None:
        self.campaign = campaign
        self.scenes = scenes
        self.casts: dict[int, dict[int, Appearance]] = defaultdict(dict)
        for each in Appearance.counting().filter(scene__in=scenes):
            self.casts[each.scene_id][each.character_id] = each

    @cached_property
    def numbers(self) -> dict[int, int]:
        return Scene.numbers(self.campaign.pk)

    def cell(self, scene: Scene, appearance: Appearance | None) -> Cell:
        if appearance is None:
            return Cell(scene)
        if appearance.is_void:
            return Cell(scene, appearance, note=str(appearance.character.sheet.fate))
        return self.cast_cell(scene, appearance)

    def cast_cell(self, scene: Scene, appearance: Appearance) -> Cell:
        has_left = scene.is_open and not appearance.present
        return Cell(scene, appearance, note="left" if has_left else "in scene")

    def panel(self, scene: Scene, appearance: Appearance) -> Context:
        side = side_in(scene, appearance, has_encounter(scene))
        return AppearancePanel(appearance=appearance, side=side, sides=list(Side))
