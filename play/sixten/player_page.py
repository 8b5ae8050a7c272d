"""A player's Play page, which follows one of their PCs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from django.http import HttpRequest

from campaigns.clock import clock_of
from campaigns.history.log import LogLine
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.context import Context, Region
from campaigns.web.responses import number_in
from characters.models import Character
from characters.sixten import sheets
from characters.sixten.cards import Card
from encounters.sixten import open_consequences, prompts
from encounters.sixten.board import Board, last_round
from encounters.sixten.fighter_cards import FighterCard
from encounters.sixten.narration import NarratedOutcome
from encounters.sixten.open_consequences import OpenConsequence
from encounters.sixten.panels import Panel, panel
from encounters.sixten.phone_board import PhoneBoard, Stretch, in_order, phone_board
from encounters.sixten.prompts import Prompt
from encounters.sixten.round_store import RoundStore
from play import player_page
from play.fight_screen.endings import Ending
from play.phone_scene import PhoneScene, phone_scene, scene_around
from play.player_page import NewcomerPage, PlayerContext
from play.scene_faces import FaceState, SceneFace
from play.sixten import endings, repairables
from play.sixten.models import SharedThing
from play.sixten.open_scenes import SixTenOpenScenes
from play.sixten.roll_menu import RollMenu, roll_menu
from play.sixten.screen_scene import face_state
from rules.clock import DAY
from rules.sixten.moods import Mood
from rules.sixten.sheet import Pc, Sheet
from rules.sixten.skills import Skill
from scenes.models import Appearance
from scenes.sixten import choices


@dataclass(frozen=True)
class InScene(Context):
    """The PC's choice of mood, and what is going on around them."""

    may_pick: bool
    picked: bool
    moods: list[choices.Option]
    suggested: Mood | None
    paused: bool
    news: list[str]


@dataclass(frozen=True)
class SixTenPlayerContext(Context):
    frame: PlayerContext
    in_scene: InScene | None
    due: list[OpenConsequence]


@dataclass(frozen=True)
class SixTenNewcomerPage(Region):
    template = "play/sixten/newcomer.html"

    newcomer: NewcomerPage
    due: list[OpenConsequence]  # earned by a PC who has been lost since


@dataclass(frozen=True)
class PlayerScenePage(Region):
    """Outside a fight, whether or not the PC is in a scene."""

    template = "play/sixten/player_scene.html"

    common: SixTenPlayerContext
    sheet: Pc
    conditions: list[sheets.ConditionLine]
    lines: list[LogLine]
    here: PhoneScene
    menu: RollMenu
    state: FaceState
    day: int  # of the clock, for which the notice of points from sleep can be put away
    things: Sequence[SharedThing] = ()
    ending: Ending | None = None  # of an encounter that has just ended


@dataclass(frozen=True)
class PlayerBattlePage(Region):
    template = "play/sixten/player_battle.html"

    common: SixTenPlayerContext
    board: Board
    round_id: int
    member: FighterCard | None
    last_round: list[NarratedOutcome]
    hand: Panel
    prompts: list[Prompt]
    sheet: Sheet | None = None
    phone: PhoneBoard | None = None
    ending: Ending | None = None
    order: Sequence[Stretch] = ()


def view(request: HttpRequest, seat: Seat) -> Region:
    stage = SixTenOpenScenes.of(seat.campaign)
    reader = Viewpoint(seat.campaign, is_gm=False)
    due = _next_consequence(seat, reader)
    pc = player_page.followed_pc(seat, stage, number_in(request, "as"))
    if pc is None:
        return SixTenNewcomerPage(player_page.newcomer_page(seat, stage), due)
    appearance = stage.present.get(pc.pk)
    common = SixTenPlayerContext(
        frame=player_page.player_context(seat, stage, pc),
        in_scene=_in_scene(stage, appearance) if appearance else None,
        due=due,
    )
    if appearance and (store := stage.battles.get(appearance.scene_id)):
        scene = stage.scenes[appearance.scene_id]
        board = stage.board(scene, for_gm=False)
        assert board
        return _battle_page(common, store, board, pc, reader, endings.if_decided(stage, scene))
    return _scene_page(common, seat, stage, pc)


def _next_consequence(seat: Seat, reader: Viewpoint) -> list[OpenConsequence]:
    """At most one, and first of all one that the player has yet to pick."""
    due = [open_consequences.describe(row, reader) for row in open_consequences.waiting_for(seat)]
    return sorted(due, key=lambda each: bool(each.picked))[:1]


def _in_scene(stage: SixTenOpenScenes, appearance: Appearance) -> InScene:
    scene = stage.scenes[appearance.scene_id]
    return InScene(
        may_pick=appearance.sixten_visit.may_pick,
        picked=appearance.sixten_visit.picked,
        moods=choices.own_moods(appearance),
        suggested=choices.suggested_mood(appearance),
        paused=scene.pk in stage.paused,
        news=stage.news(scene),
    )


def _battle_page(
    common: SixTenPlayerContext,
    store: RoundStore,
    board: Board,
    pc: Character,
    reader: Viewpoint,
    ending: Ending | None,
) -> PlayerBattlePage:
    hand = panel(store, store.fight[pc.pk], reader)
    return PlayerBattlePage(
        common=common,
        board=board,
        round_id=store.round.pk,
        member=next((each for each in board.members if each.card.id == pc.pk), None),
        last_round=[] if store.counting else last_round(store, pc.pk, reader),
        hand=hand,
        order=in_order(board, hand.on_count),
        prompts=prompts.for_player(store.fight, pc.pk, reader),
        sheet=pc.sixten,
        phone=phone_board(reader.campaign, board, pc.pk),
        ending=ending,
    )


def _scene_page(
    common: SixTenPlayerContext, seat: Seat, stage: SixTenOpenScenes, pc: Character
) -> PlayerScenePage:
    sheet = pc.sixten
    assert isinstance(sheet, Pc)
    scene = scene_around(stage, pc)
    return PlayerScenePage(
        common=common,
        sheet=sheet,
        conditions=sheets.conditions(sheet),
        here=phone_scene(stage, common.frame, pc, face_state, partial(_feeling, sheet)),
        menu=roll_menu(seat.campaign, pc, sheet, scene),
        state=face_state(Card.of(pc, Viewpoint(seat.campaign, is_gm=False))),
        day=clock_of(seat.campaign).now // DAY,
        lines=player_page.lately(seat),
        things=repairables.shown(seat.campaign),
        ending=endings.just_ended(stage, scene) if scene else None,
    )


def _feeling(sheet: Pc, face: SceneFace) -> str:
    """As the dice have it: no PC sees through a disguise."""
    who = None if face.is_disguised else face.card.id
    felt = [each for each in (Skill.LOVE, Skill.HATE) if sheet.slot_of(each, who, face.known_as)]
    return f"You {' and '.join(felt)} them" if felt else ""
