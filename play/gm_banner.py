"""The top of the GM's Play page: where play stands, and the menu of the game session."""

from dataclasses import dataclass

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from play.home import lull
from play.open_scenes import OpenScenes
from play.scene_setting import SceneSetting, setting_of
from scenes.models import Absence, GameSession, Scene


@dataclass(frozen=True)
class Banner:
    scene_id: int | None
    title: str
    position: str  # such as "1st of 4 scenes"
    kind: str
    setting: SceneSetting
    open_scenes: list[tuple[int, str]]  # each one's id and title


@dataclass(frozen=True)
class Attendee:
    id: int
    name: str
    player: str
    is_absent: bool


@dataclass(frozen=True)
class SessionMenu:
    name: str
    running_id: int | None  # of the game session, once it has started
    attendance: list[Attendee]


def banner(stage: OpenScenes, session: GameSession | None) -> Banner:
    scene = stage.watched
    setting = setting_of(stage.campaign, scene, for_gm=True)
    if scene is None:
        return Banner(None, lull.title(stage), str(session or ""), "", setting, [])
    return Banner(
        scene_id=scene.pk,
        title=scene.title,
        position=_position(scene, session),
        kind=scene.get_kind_display(),
        setting=setting,
        open_scenes=[(each.pk, each.title) for each in stage.scenes.values()],
    )


def _position(scene: Scene, session: GameSession | None) -> str:
    """Within the game session. “Scene 2” would be its number, which counts the whole campaign."""
    in_order = Scene.ids_within(session) if session else []
    if scene.pk not in in_order or len(in_order) == 1:
        return "Scene"
    return f"{ordinal(in_order.index(scene.pk) + 1)} of {len(in_order)} scenes"


@prepared
def _absent(session_id: int) -> QuerySet[Absence, int]:
    return Absence.objects.filter(session=session_id).values_list("character", flat=True)


def session_menu(stage: OpenScenes, session: GameSession | None) -> SessionMenu:
    absent = _absent(session.pk if session else 0)
    return SessionMenu(
        name=str(session or "The next game session"),
        running_id=session.pk if session and session.started else None,
        attendance=[
            Attendee(pc.pk, pc.name, str(pc.player or ""), pc.pk in absent)
            for pc in stage.pcs
            if not pc.sheet.fate
        ],
    )
