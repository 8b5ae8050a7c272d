"""A player's Play page."""

from dataclasses import dataclass, replace

from django.http import HttpRequest

from campaigns.history.log import LogLine
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.context import Context, Region
from campaigns.web.responses import number_in
from characters.step import sheets
from characters.step.cards import Card
from characters.step.house_tables import tables_of
from characters.step.sheets import WoundBox
from encounters.step.narration import NarratedEvent
from play.fight_screen.endings import Ending
from play.phone_scene import PhoneScene, phone_scene
from play.player_page import PlayerContext, followed_pc, lately, newcomer_page, player_context
from play.scene_faces import FaceState
from play.step import endings
from play.step.open_scenes import StepOpenScenes
from play.step.player_combat import combat_page, killing_blow
from play.step.recent_rolls import own_latest_roll
from play.step.roll_menu import RollMenu, roll_menu
from play.step.screen_scene import face_state
from rules.step.sheet import INCAPACITATED


@dataclass(frozen=True)
class StepPlayerContext(Context):
    frame: PlayerContext
    conditions: list[tuple[str, str]]
    told: list[NarratedEvent]  # the latest rolls


@dataclass(frozen=True)
class PlayerScenePage(Region):
    template = "play/step/player_scene.html"

    common: StepPlayerContext
    here: PhoneScene
    menu: RollMenu
    track: list[WoundBox]
    wound_summary: str
    state: FaceState
    own_roll: list[NarratedEvent]  # the PC's latest, if it is recent
    other_rolls: list[NarratedEvent]
    paused: bool
    lines: list[LogLine]
    ending: Ending | None  # of a combat that has just ended


def for_player(request: HttpRequest, seat: Seat) -> Region:
    open_scenes = StepOpenScenes.of(seat.campaign)
    pc = followed_pc(seat, open_scenes, number_in(request, "as"))
    if pc is None:
        page = newcomer_page(seat, open_scenes)
        blow = killing_blow(open_scenes, page.lost[0].id) if page.lost else None
        return replace(page, killing_blow=blow)
    viewpoint = Viewpoint(seat.campaign, is_gm=False)
    tables = tables_of(seat.campaign)
    appearance = open_scenes.present.get(pc.pk)
    scene = open_scenes.scenes[appearance.scene_id] if appearance else None
    common = StepPlayerContext(
        frame=player_context(seat, open_scenes, pc),
        conditions=sheets.conditions(pc.step),
        told=open_scenes.rolls(scene, for_gm=False, own=pc.pk),
    )
    if scene and scene.pk in open_scenes.combats:
        return combat_page(request, common, open_scenes, scene, pc)
    own_roll = own_latest_roll(seat.campaign, open_scenes.since(scene), pc.pk)
    return PlayerScenePage(
        common=common,
        here=phone_scene(open_scenes, common.frame, pc, face_state),
        menu=roll_menu(pc, tables, scene),
        track=sheets.track(pc.step, tables)[:INCAPACITATED],
        wound_summary=sheets.wound_summary(pc.step, tables),
        state=face_state(Card.of(pc, viewpoint)),
        own_roll=own_roll,
        other_rolls=[each for each in common.told if each not in own_roll],
        paused=scene is not None and scene.pk in open_scenes.paused,
        lines=lately(seat),
        ending=endings.just_ended(open_scenes, scene) if scene else None,
    )
