"""The GM's Play page in an encounter."""

from dataclasses import dataclass

from django.http import HttpRequest

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.context import Context, Region
from campaigns.web.responses import number_in
from encounters.sixten import prompts
from encounters.sixten.board import Board, Gap
from encounters.sixten.panels import CountControls, SetControls, panel
from encounters.sixten.prompts import Prompt
from encounters.sixten.round_store import RoundStore
from play.gm_fight import GmFight, gm_fight
from play.sixten import gm_count, gm_fighters
from play.sixten.gm_count import ComingSet, Happened, Now, Plan
from play.sixten.gm_rows import CastRow, selected_row
from play.sixten.open_scenes import SixTenOpenScenes
from rules.sixten.dice import Set
from rules.sixten.fight import movement
from rules.sixten.fight.uses import CLOSE
from rules.wording import listed
from scenes.models import Scene


@dataclass(frozen=True)
class OpenSet:
    """The coming set whose row shows the menus for its use and target."""

    line: SetControls
    hand: CountControls


@dataclass(frozen=True)
class GmBattlePage(Region):
    template = "play/sixten/gm_battle.html"

    common: Context
    fight: GmFight
    board: Board
    round_id: int
    encounter: int
    now: Now | None
    plans: list[Plan]
    coming: list[ComingSet]
    further: int  # sets after those
    open_set: OpenSet | None
    earlier: list[Happened]
    selected: CastRow | None
    beat: Set | None  # the next to go off
    closing: bool  # the next beat is the movement that ends the round
    next_deed: str
    prompts: list[Prompt]
    latecomers: str
    verdict: str
    decided: bool
    caught: bool
    chase: Gap | None
    gap: int  # in yards


def page(
    request: HttpRequest, seat: Seat, common: Context, stage: SixTenOpenScenes, scene: Scene
) -> GmBattlePage:
    reader = Viewpoint(seat.campaign, is_gm=True)
    store = stage.battles[scene.pk]
    board = stage.board(scene, for_gm=True)
    assert board
    fight = store.fight
    narrator = gm_count.narrator_of(fight, reader)
    acting_for = number_in(request, "as")
    selected = fight.get(acting_for)
    rows = gm_fighters.fighters(store, board, acting_for, reader)
    coming = gm_count.coming_sets(fight, narrator, gm_count.faces_of(board))
    pressing, lesser = gm_fighters.in_mind(fight, reader)
    beat = fight.next_beat[0].set if fight.next_beat else None
    latecomers = store.uncounted if store.counting else []
    return GmBattlePage(
        common=common,
        fight=gm_fight(seat, scene, stage.casts[scene.pk], rows, pressing, lesser),
        board=board,
        round_id=store.round.pk,
        encounter=store.round.encounter_id,
        now=gm_count.now(board),
        plans=[] if store.counting else list(gm_count.plans(store, board, reader)),
        coming=coming,
        further=len(fight.pending) - len(coming),
        open_set=_open_set(request, store, reader),
        earlier=gm_count.earlier(store, board, narrator),
        selected=selected_row(store, selected, reader) if selected and selected.present else None,
        beat=beat,
        closing=beat == CLOSE,
        next_deed=gm_count.next_deed(fight, narrator),
        prompts=prompts.for_gm(fight, reader),
        latecomers=listed(reader.character(fighter.id) for fighter in latecomers),
        verdict=prompts.verdict(fight, reader),
        decided=fight.decided or movement.has_escaped(fight),
        caught=movement.is_caught(fight),
        chase=board.gaps[-1] if board.gaps else None,
        gap=(movement.gap(fight) or 0) // movement.YARD,
    )


def _open_set(request: HttpRequest, store: RoundStore, reader: Viewpoint) -> OpenSet | None:
    """Each round numbers its sets afresh, so the address names the round too."""
    if number_in(request, "round") != store.round.pk:
        return None
    wanted = number_in(request, "set")
    act = next((each for each in store.fight.pending if each.id == wanted), None)
    if act is None or not act.is_success:
        return None
    hand = panel(store, store.fight[act.owner], reader).on_count
    assert hand
    return OpenSet(next(line for line in hand.lines if line.act == act.id), hand)
