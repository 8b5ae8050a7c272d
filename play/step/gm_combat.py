"""The GM's Play page in a combat."""

from dataclasses import dataclass

from django.http import HttpRequest

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from campaigns.web.context import Context, Region
from campaigns.web.responses import number_in
from characters.step import sheets
from characters.step.cards import Card
from encounters.moments import HealthBar
from encounters.step.actions import state_of
from encounters.step.board import Board, OrderStrip, ShownBeat, awaited
from encounters.step.combat_store import CombatStore
from encounters.step.coming import ComingTurn, coming_turns
from encounters.step.forms import TYPED, with_cover
from encounters.step.gm_panels import MissPanel, PairingPanel, miss_panel, pairing_panel
from encounters.step.narration import NarratedEvent
from encounters.step.panels import Panel
from play.gm_fight import GmFight, GmFighter, gm_fight
from play.reveal_buttons import Mask
from play.step.combat_panel import requested_panel
from play.step.gm_rows import CastRow, cast_row
from play.step.open_scenes import StepOpenScenes
from rules.step import wounds
from rules.step.combat import flow, order, rounds
from rules.step.combat.state import Combatant, CombatantState, CombatSnapshot, Settings
from rules.step.tables import StepModifier, Tables, find
from rules.wording import listed
from scenes.models import Scene

ROOM_IN_ORDER = 10


@dataclass(frozen=True, kw_only=True)
class StepGmFighter(GmFighter):
    bar: HealthBar | None
    penalty: str  # of the Wounds
    armor: str
    tags: tuple[str, ...]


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
class GmCombatPage(Region):
    template = "play/step/gm_combat.html"

    common: Context
    fight: GmFight
    board: Board
    beat: ShownBeat | None  # the latest
    earlier: list[tuple[NarratedEvent, ...]]  # the latest first
    strip: OrderStrip
    turns: list[ComingTurn]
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


def page(
    request: HttpRequest, seat: Seat, common: Context, stage: StepOpenScenes, scene: Scene
) -> GmCombatPage:
    store = stage.combats[scene.pk]
    fight = store.fight
    viewpoint = Viewpoint(seat.campaign, is_gm=True)
    board = stage.board(scene, for_gm=True)
    assert board
    players = {who: _answered_by(store, who) for who in awaited(fight)}
    who = min(players, key=lambda each: players[each] is not None, default=None)
    busy = bool(fight.combat.pending)
    to_declare = order.to_declare(fight)
    to_act = [] if busy else order.to_act(fight)
    chosen = number_in(request, "as")
    rows = [_fighter(store, board, each, chosen) for each in fight.fighters]
    return GmCombatPage(
        common=common,
        fight=gm_fight(seat, scene, store.appearances.values(), rows),
        board=board,
        beat=board.latest,
        earlier=board.history,
        strip=board.strip(ROOM_IN_ORDER),
        turns=coming_turns(fight, board, viewpoint),
        encounter=store.clash.encounter_id,
        settings=fight.combat.settings,
        seen=state_of(fight),
        hand=requested_panel(request, fight, who, viewpoint, board.cards) if who else None,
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
        selected=_selected(store, chosen, viewpoint),
    )


def _fighter(
    store: CombatStore, board: Board, fighter: Combatant, chosen: int | None
) -> StepGmFighter:
    row = board.rows[fighter.id]
    steps = wounds.penalty(fighter.sheet, store.fight.tables)
    return StepGmFighter(
        card=row.card,
        side=row.side,
        mask=Mask.of(store.appearances[fighter.id]),
        out=fighter.sheet.helpless,
        selected=fighter.id == chosen,
        acts=row.state == "now",
        struck=bool(row.bar and row.bar.word != row.bar.word_before),
        bar=row.bar,
        penalty=sheets.in_steps(steps) if steps and not fighter.sheet.helpless else "",
        armor=_armor(store.fight, fighter),
        tags=(*row.tags, *row.card.conditions),
    )


def _armor(fight: CombatSnapshot, fighter: Combatant) -> str:
    armor = fighter.sheet.equipped(fight.tables).armor
    return armor.name if armor else "No armor"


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
