"""Those who are in a scene, as the table sees them in any game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign
from characters.game import sheets_of
from characters.models import Character
from characters.public_ids import in_public_order
from characters.summary import CharacterSummary
from play.open_scenes import OpenScenes
from scenes.models import Scene


@dataclass(frozen=True)
class Loss:
    """A threshold, or a track of Wounds, that is not full."""

    kind: str  # its colour: hp, skep or eq
    word: str  # "Rattled"
    bar: tuple[int, int] | None  # what is left and of how much, if the table may see a bar
    figure: str = ""  # "2 Eq", if the table may know it


@dataclass(frozen=True)
class Chip:
    label: str
    classes: str = ""


@dataclass(frozen=True)
class FaceState:
    losses: tuple[Loss, ...] = ()
    chips: tuple[Chip, ...] = ()
    is_down: bool = False


@dataclass(frozen=True)
class SceneFace:
    card: CharacterSummary
    role: str
    state: FaceState
    known_as: str  # the card's name, without any marks for the direction of its script
    is_disguised: bool
    has_page: bool  # under People

    @property
    def has_room_for_role(self) -> bool:
        """The table knows who its own PCs are, and would rather see how they fare."""
        return self.card.is_gmc or not (self.state.losses or self.state.chips)


StateReader = Callable[[Any], FaceState]  # from the game's own card


def faces_in(stage: OpenScenes, scene: Scene | None, state_of: StateReader) -> list[SceneFace]:
    """Between scenes, the party."""
    key = "faces", scene and scene.pk
    return stage.campaign.once(key, _faces, stage.campaign, _seen(stage, scene), state_of)


def _seen(stage: OpenScenes, scene: Scene | None) -> list[Character]:
    if scene is None:
        return [pc for pc in stage.pcs if not pc.sheet.fate]
    return [each.character for each in stage.casts[scene.pk] if not each.hidden]


def _faces(campaign: Campaign, cast: list[Character], state_of: StateReader) -> list[SceneFace]:
    sheets = sheets_of(campaign)
    table = Viewpoint(campaign, is_gm=False)
    faces = []
    for character in in_public_order(table, cast):
        card = sheets.card(character, table)
        mask = table.mask(character.pk)
        faces.append(
            SceneFace(
                card=card,
                role="" if mask else character.role,
                state=state_of(card),
                known_as=mask.name if mask else character.name,
                is_disguised=mask is not None,
                has_page=not (mask or character.is_extra),
            )
        )
    return faces
