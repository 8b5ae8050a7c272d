"""The GM's Play page: between scenes, in a scene, and in an encounter."""

from collections.abc import Sequence
from dataclasses import dataclass
from types import ModuleType

from django.http import HttpRequest

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.context import Context, Region
from campaigns.web.responses import number_in
from characters.sixten import sheet_forms
from encounters.sixten import open_consequences, prompts
from encounters.sixten.board import Board
from encounters.sixten.open_consequences import OpenConsequence
from encounters.sixten.prompts import Prompt
from encounters.sixten.round_store import RoundStore
from play import gm_page
from play.gm_page import GmContext
from play.sixten import gm_scene, repairables
from play.sixten.gm_rows import CastRow, FighterRow, fighter_row, selected_row
from play.sixten.models import SharedThing
from play.sixten.open_scenes import SixTenOpenScenes
from play.sixten.recent_rolls import RecentRoll
from rules.sixten.dice import Set
from rules.sixten.fight import movement
from rules.sixten.fight.overrides import Footing
from rules.sixten.fight.uses import CLOSE
from rules.sixten.moods import Mood
from rules.sixten.thresholds import Threshold
from rules.wording import listed

CONSEQUENCES = 2  # shown at a time


@dataclass(frozen=True)
class Menus(Context):
    every_mood: list[Mood]
    footings: list[Footing]
    every_threshold: list[Threshold]
    options: ModuleType  # where the form for a new condition finds its choices


CHOICES = Menus(
    every_mood=list(Mood),
    footings=list(Footing),
    every_threshold=list(Threshold),
    options=sheet_forms,
)


@dataclass(frozen=True)
class SixTenGmContext(Context):
    frame: GmContext
    menus: Menus
    rolls: list[RecentRoll]
    due: list[OpenConsequence]  # the first few that wait
    all_due: list[int]
    things: Sequence[SharedThing] = ()  # ships and repairs, outside an encounter


@dataclass(frozen=True)
class GmBattlePage(Region):
    template = "play/sixten/gm_battle.html"

    common: SixTenGmContext
    board: Board
    round_id: int
    encounter: int
    rows: list[FighterRow]
    selected: CastRow | None
    beat: Set | None  # the next to go off
    closing: bool  # the next beat is the movement that ends the round
    prompts: list[Prompt]
    latecomers: str
    verdict: str
    decided: bool
    caught: bool
    gap: int  # in yards


def view(request: HttpRequest, seat: Seat) -> Region:
    stage = SixTenOpenScenes.of(seat.campaign)
    reader = Viewpoint(seat.campaign, is_gm=True)
    scene = stage.watched
    store = stage.battles.get(scene.pk) if scene else None
    waiting = open_consequences.waiting_for(seat)
    common = SixTenGmContext(
        frame=gm_page.frame(request, seat, stage, fighting=store is not None),
        menus=CHOICES,
        rolls=stage.rolls(scene, for_gm=True),
        due=[open_consequences.describe(row, reader) for row in waiting[:CONSEQUENCES]],
        all_due=[row.pk for row in waiting],
        things=() if store else repairables.shown(seat.campaign),
    )
    if scene is None or store is None:
        return gm_scene.page(request, common, stage)
    board = stage.board(scene, for_gm=True)
    assert board
    return _battle_page(common, store, board, number_in(request, "as"), reader)


def _battle_page(
    common: SixTenGmContext,
    store: RoundStore,
    board: Board,
    acting_for: int | None,
    reader: Viewpoint,
) -> GmBattlePage:
    fight = store.fight
    selected = fight.get(acting_for)
    beat = fight.next_beat[0].set if fight.next_beat else None
    latecomers = store.uncounted if store.counting else []
    return GmBattlePage(
        common=common,
        board=board,
        round_id=store.round.pk,
        encounter=store.round.encounter_id,
        rows=[fighter_row(store, member, acting_for, reader) for member in board.members],
        selected=selected_row(store, selected, reader) if selected and selected.present else None,
        beat=beat,
        closing=beat == CLOSE,
        prompts=prompts.for_gm(fight, reader),
        latecomers=listed(reader.character(fighter.id) for fighter in latecomers),
        verdict=prompts.verdict(fight, reader),
        decided=fight.decided or movement.has_escaped(fight),
        caught=movement.is_caught(fight),
        gap=(movement.gap(fight) or 0) // movement.YARD,
    )
