"""The head of a player's page outside a fight: the picture, and who else is there."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from characters.models import Character
from play.home import lull
from play.open_scenes import OpenScenes
from play.player_page import OutsideTheScene, PlayerContext
from play.scene_faces import SceneFace, StateReader, faces_in
from play.scene_setting import SceneSetting, setting_of
from scenes.models import Scene


@dataclass(frozen=True)
class Neighbour:
    face: SceneFace
    feeling: str  # "You hate them"


@dataclass(frozen=True)
class PhoneScene:
    """For `play/player_scene.html`, as `here`."""

    scene: int  # its id, or 0 if the PC is in none
    setting: SceneSetting
    others: list[Neighbour]  # the GMCs first, as the party is at the table
    just_ended: str = ""  # the game session, while the table is between two


def scene_around(stage: OpenScenes, pc: Character) -> Scene | None:
    appearance = stage.present.get(pc.pk)
    return stage.scenes[appearance.scene_id] if appearance else None


def phone_scene(
    stage: OpenScenes,
    frame: PlayerContext,
    pc: Character,
    state_of: StateReader,
    feeling_for: Callable[[SceneFace], str] = lambda face: "",
) -> PhoneScene:
    scene = scene_around(stage, pc)
    setting = setting_of(stage.campaign, scene)
    just_ended = lull.just_ended(stage)
    between = lull.title(stage)
    if isinstance(frame.whereabouts, OutsideTheScene):
        title = between if just_ended else frame.whereabouts.title
        return PhoneScene(0, replace(setting, title=title), [], just_ended)
    faces = (face for face in faces_in(stage, scene, state_of) if face.card.id != pc.pk)
    return PhoneScene(
        scene=scene.pk if scene else 0,
        setting=setting if scene else replace(setting, title=between),
        just_ended=just_ended,
        others=[
            Neighbour(face, feeling_for(face))
            for face in sorted(faces, key=lambda face: not face.card.is_gmc)
        ],
    )
