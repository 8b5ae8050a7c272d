"""A player's Play page, which follows one of their PCs."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest

from campaigns.history.log import LogLine
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.context import Context, Region
from campaigns.web.responses import number_in
from characters.models import Character
from characters.sixten import sheets
from encounters.sixten import open_consequences, prompts
from encounters.sixten.board import Board, last_round
from encounters.sixten.fighter_cards import FighterCard
from encounters.sixten.narration import NarratedOutcome
from encounters.sixten.open_consequences import OpenConsequence
from encounters.sixten.panels import Panel, panel
from encounters.sixten.prompts import Prompt
from encounters.sixten.round_store import RoundStore
from play import player_page
from play.player_page import NewcomerPage, PlayerContext
from play.sixten import repairables
from play.sixten.models import SharedThing
from play.sixten.open_scenes import SixTenOpenScenes
from rules.sixten import pools
from rules.sixten.moods import Mood
from rules.sixten.pools import ItemisedPool
from rules.sixten.sheet import Pc, Sheet
from rules.sixten.skills import RollSpec, Skill
from rules.sixten.tasks import catalog
from rules.sixten.tasks.base import Task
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
    rolls: list[tuple[Skill, ItemisedPool, list[Task]]]
    untrained: list[Task]
    lines: list[LogLine]
    things: Sequence[SharedThing] = ()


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
        board = stage.board(stage.scenes[appearance.scene_id], for_gm=False)
        assert board
        return _battle_page(common, store, board, pc, reader)
    return _scene_page(common, seat, pc)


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
    common: SixTenPlayerContext, store: RoundStore, board: Board, pc: Character, reader: Viewpoint
) -> PlayerBattlePage:
    return PlayerBattlePage(
        common=common,
        board=board,
        round_id=store.round.pk,
        member=next((each for each in board.members if each.card.id == pc.pk), None),
        last_round=[] if store.counting else last_round(store, pc.pk, reader),
        hand=panel(store, store.fight[pc.pk], reader),
        prompts=prompts.for_player(store.fight, pc.pk, reader),
        sheet=pc.sixten,
    )


def _scene_page(common: SixTenPlayerContext, seat: Seat, pc: Character) -> PlayerScenePage:
    sheet = pc.sixten
    assert isinstance(sheet, Pc)
    return PlayerScenePage(
        common=common,
        sheet=sheet,
        conditions=sheets.conditions(sheet),
        rolls=[
            (skill, pools.pool(sheet, RollSpec(skill)), tasks)
            for skill, tasks in catalog.by_skill(sheet).items()
            if tasks
        ],
        untrained=catalog.untrained_in(sheet),
        lines=player_page.lately(seat),
        things=repairables.shown(seat.campaign),
    )
