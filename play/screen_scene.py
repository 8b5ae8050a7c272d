"""A scene on the shared screen, or the time between two, and the rolls that pass over any page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from django.utils.safestring import SafeString

from play.home import lull
from play.home.lull import IdleScreen
from play.home.standing import cover_of
from play.open_scenes import OpenScenes
from play.scene_faces import SceneFace, StateReader, faces_in
from play.scene_setting import SceneSetting, setting_of
from scenes.models import Scene

IN_ONE_ROW = 10
AS_TILES = 24
PARTY_AS_TILES = 12


class FaceSize(StrEnum):
    LARGE = "large"  # everyone in one row
    TILE = "tile"  # six to a row
    SMALL = "small"  # eight to a row, on one line


@dataclass(frozen=True)
class FaceGroup:
    label: str
    size: FaceSize
    faces: list[SceneFace]


@dataclass(frozen=True)
class ScreenScene:
    """For `play/_screen_scene.html`, as `vista`."""

    campaign: str
    is_between: bool
    setting: SceneSetting
    groups: list[FaceGroup]
    paused: str  # what is paused, in a sentence
    news: Sequence[str]
    ships: Sequence[str]
    label: str = ""  # over the title
    idle: IdleScreen | None = None  # no game session is being played


@dataclass(frozen=True)
class RollToast:
    """A screen shows each `key` once, and again only if it is settled with another `result`."""

    key: str
    face: int  # the id that the table knows the roller by
    headline: str
    detail: str
    dice: SafeString
    result: str = ""
    is_settled: bool = True


@dataclass(frozen=True)
class RollToasts:
    """For `play/_roll_toasts.html`, as `toasts`."""

    scene: str  # when this changes, the rolls that the screen finds are old
    newest_first: list[RollToast]

    @classmethod
    def of(cls, scene: Scene | None, is_fighting: bool, toasts: Iterable[RollToast]) -> Self:
        """The end of a fight brings the earlier rolls of its scene back into the list."""
        watched = scene.pk if scene else 0
        return cls(f"{watched}-fight" if is_fighting else str(watched), list(toasts))


def screen_scene(
    stage: OpenScenes,
    state_of: StateReader,
    paused: str = "",
    news: Sequence[str] = (),
    ships: Sequence[str] = (),
) -> ScreenScene:
    campaign = stage.campaign
    idle = lull.idle_screen(stage)
    scene = None if idle else stage.watched
    setting = setting_of(campaign, scene)
    return ScreenScene(
        campaign=campaign.name,
        is_between=scene is None,
        setting=replace(setting, picture=cover_of(campaign)) if idle else setting,
        groups=grouped(faces_in(stage, scene, state_of)),
        paused="" if idle else paused,
        news=() if idle else news,
        ships=ships,
        label=campaign.name if scene else lull.title(stage),
        idle=idle if idle and (idle.previously or idle.next_game or idle.threads) else None,
    )


def grouped(faces: Sequence[SceneFace]) -> list[FaceGroup]:
    """The party keeps its room for as long as it can, since it has the most to show."""
    party = [face for face in faces if not face.card.is_gmc]
    others = [face for face in faces if face.card.is_gmc]
    if len(faces) <= IN_ONE_ROW:
        party_size = others_size = FaceSize.LARGE
    else:
        others_size = FaceSize.TILE if len(faces) <= AS_TILES else FaceSize.SMALL
        party_size = FaceSize.TILE if len(party) <= PARTY_AS_TILES else others_size
    groups = FaceGroup("The party", party_size, party), FaceGroup("Others", others_size, others)
    return [group for group in groups if group.faces]
