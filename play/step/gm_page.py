"""The GM's Play page."""

from dataclasses import dataclass

from django.http import HttpRequest

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.context import Context, Region
from campaigns.web.responses import number_in
from characters.step.cards import Card
from characters.step.house_tables import tables_of
from encounters.step.actions import state_of
from encounters.step.board import Board, awaited
from encounters.step.combat_store import CombatStore
from encounters.step.forms import TYPED, with_cover
from encounters.step.gm_panels import MissPanel, PairingPanel, miss_panel, pairing_panel
from encounters.step.narration import NarratedEvent
from encounters.step.panels import Panel
from play.gm_page import GmContext, frame
from play.step import gm_scene
from play.step.gm_rows import CastRow, cast_row
from play.step.open_scenes import StepOpenScenes
from play.step.prompts import CalledRoll, called_roll, requested_panel
from rules.step.combat import flow, order, rounds
from rules.step.combat.state import CombatantState, Grouping, Guard, Settings
from rules.step.tables import StepModifier, Tables, find
from rules.wording import listed


@dataclass(frozen=True)
class SelectedFighter:
    card: Card
    row: CastRow
    stance: CombatantState
    cover: list[str]  # the names of the modifiers on every attack against the fighter
    typed: StepModifier | None
    tables: Tables  # with any of those that the campaign has removed
    pairing: PairingPanel


@dataclass(frozen=True)
class StepGmContext(Context):
    frame: GmContext
    told: list[NarratedEvent]  # the latest rolls
    calls: list[CalledRoll]
    tables: Tables
    groupings: list[Grouping]
    guards: list[Guard]


@dataclass(frozen=True)
class GmCombatPage(Region):
    template = "play/step/gm_combat.html"

    common: StepGmContext
    board: Board | None
    encounter: int
    settings: Settings
    seen: str  # sent back by the buttons that move the combat on
    hand: Panel | None  # of the first fighter who is waited for
    player: Seat | None  # of that fighter, unless it is the GM who answers
    pairing: PairingPanel | None  # of that fighter
    miss: MissPanel | None
    rolling: bool
    declaring: bool
    gmc_declares: bool
    gmc_acts: bool
    over: bool  # the round is
    busy: bool  # an action is half done
    decided: bool  # only one side is standing
    latecomers: str
    selected: SelectedFighter | None


def for_gm(request: HttpRequest, seat: Seat) -> Region:
    open_scenes = StepOpenScenes.of(seat.campaign)
    viewpoint = Viewpoint(seat.campaign, is_gm=True)
    scene = open_scenes.watched
    store = open_scenes.combats.get(scene.pk) if scene else None
    common = StepGmContext(
        frame=frame(request, seat, open_scenes, fighting=store is not None),
        told=open_scenes.rolls(scene, for_gm=True),
        calls=[called_roll(each, viewpoint) for each in open_scenes.calls],
        tables=tables_of(seat.campaign),
        groupings=list(Grouping),
        guards=list(Guard),
    )
    if scene is None or store is None:
        return gm_scene.page(request, common, open_scenes)
    board = open_scenes.board(scene, for_gm=True)
    return _combat_page(request, common, store, board, viewpoint)


def _combat_page(
    request: HttpRequest,
    common: StepGmContext,
    store: CombatStore,
    board: Board | None,
    viewpoint: Viewpoint,
) -> GmCombatPage:
    fight = store.fight
    players = {who: _answered_by(store, who) for who in awaited(fight)}
    who = min(players, key=lambda each: players[each] is not None, default=None)
    busy = bool(fight.combat.pending)
    to_declare = order.to_declare(fight)
    to_act = [] if busy else order.to_act(fight)
    return GmCombatPage(
        common=common,
        board=board,
        encounter=store.clash.encounter_id,
        settings=fight.combat.settings,
        seen=state_of(fight),
        hand=requested_panel(request, fight, who, viewpoint) if who else None,
        player=players[who] if who else None,
        pairing=pairing_panel(fight, who) if who else None,
        miss=miss_panel(fight, viewpoint),
        rolling=bool(flow.needs(fight)),
        declaring=bool(to_declare) and not busy,
        gmc_declares=bool(to_declare) and to_declare[0].sheet.is_gmc,
        gmc_acts=bool(to_act) and to_act[0].sheet.is_gmc,
        over=flow.is_over(fight),
        busy=busy,
        decided=fight.decided,
        latecomers=listed(viewpoint.character(each.id) for each in rounds.latecomers(fight)),
        selected=_selected(store, number_in(request, "as"), viewpoint),
    )


def _answered_by(store: CombatStore, who: int) -> Seat | None:
    """Where the GM keys in every PC's dice, the rest of a turn is taken on that page too."""
    if store.fight.combat.settings.real_for_pcs:
        return None
    return store.appearances[who].character.player


def _selected(store: CombatStore, who: int | None, viewpoint: Viewpoint) -> SelectedFighter | None:
    if who is None or who not in store.appearances:
        return None
    stance = store.fight.stance(who)
    row = cast_row(store.appearances[who], viewpoint)
    return SelectedFighter(
        card=row.card,
        row=row,
        stance=stance,
        cover=[each.name for each in store.fight.cover(who)],
        typed=find(stance.cover, TYPED),
        tables=with_cover(store.fight.tables, stance.cover),
        pairing=pairing_panel(store.fight, who),
    )
