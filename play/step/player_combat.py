"""A combat on a player's phone."""

from dataclasses import dataclass, replace

from django.http import HttpRequest

from campaigns.history.viewpoint import Viewpoint
from campaigns.web.context import Context, Region
from characters.models import Character
from characters.public_ids import in_public_order
from characters.step import sheets
from encounters.moments import BeatMoments, MomentKind
from encounters.own_moments import OwnBeat, own_beat
from encounters.step.board import Board, FighterRow, OrderStrip, ShownBeat
from encounters.step.narration import NarratedEvent
from encounters.step.panels import Panel
from play.fight_screen.endings import Ending
from play.player_page import KillingBlow
from play.step import endings
from play.step.combat_panel import requested_panel
from play.step.open_scenes import StepOpenScenes
from rules.sides import Side
from rules.step import wounds
from rules.step.tables import Tables
from scenes.models import Scene

ROOM_IN_ORDER = 5


@dataclass(frozen=True)
class PhoneBeat:
    key: str
    seen: OwnBeat
    is_own_roll: bool


@dataclass(frozen=True)
class PlayerCombatPage(Region):
    template = "play/step/player_combat.html"

    common: Context
    tables: Tables
    board: Board
    hand: Panel | None
    me: FighterRow
    penalty: str  # of the PC's Wounds
    strip: OrderStrip
    beat: PhoneBeat | None  # that is on show
    earlier: list[tuple[NarratedEvent, ...]]  # the latest first
    turns_before: int | None  # None if the PC has no turn to come
    sides: list[tuple[Side, list[FighterRow]]]
    ending: Ending | None


def combat_page(
    request: HttpRequest, common: Context, stage: StepOpenScenes, scene: Scene, pc: Character
) -> PlayerCombatPage:
    fight = stage.combats[scene.pk].fight
    viewpoint = Viewpoint(stage.campaign, is_gm=False)
    board = stage.board(scene, for_gm=False)
    assert board
    beat = _unanswered_blow(board, pc.pk) or board.latest
    steps = wounds.penalty(pc.step, fight.tables)
    seen = in_public_order(viewpoint, fight.fighters)
    rows = [board.rows[each.id] for each in seen if each.id in board.rows]
    sides = [(side, [row for row in rows if row.side is side]) for side in Side]
    return PlayerCombatPage(
        common=common,
        tables=fight.tables,
        board=board,
        hand=requested_panel(request, fight, pc.pk, viewpoint, board.cards),
        me=board.rows[pc.pk],
        penalty=sheets.in_steps(steps) if steps and not pc.step.helpless else "",
        strip=board.strip(ROOM_IN_ORDER),
        beat=_on_the_phone(beat, board, pc.pk) if beat else None,
        earlier=board.history,
        turns_before=_turns_before(board, pc.pk),
        sides=[(side, members) for side, members in sides if members],
        ending=endings.if_decided(stage, scene, board),
    )


def killing_blow(stage: StepOpenScenes, pc: int) -> KillingBlow | None:
    """A dead PC's player is no longer shown the combat, and would be the only one to miss it."""
    appearance = stage.present.get(pc)
    board = stage.board(stage.scenes[appearance.scene_id], for_gm=False) if appearance else None
    for beat in reversed(board.beats if board else ()):
        moment = beat.moment
        if moment.kind is MomentKind.FALL and moment.subject and moment.subject.id == pc:
            return KillingBlow(beat.key, own_beat(BeatMoments((moment,)), pc))
    return None


def _on_the_phone(beat: ShownBeat, board: Board, who: int) -> PhoneBeat:
    moment = beat.moment
    if moment.target and moment.target.id == who and moment.to_target:
        moment = replace(moment, headline=moment.to_target)
    seen = own_beat(BeatMoments((moment,)), who)
    if moment.change is None:  # a hit whose damage is yet to be rolled, or a botch
        seen = replace(seen, blows=[])
    if board.latest and beat is not board.latest:
        seen = replace(seen, lines=[f"Since then: {board.latest.moment.headline}"])
    return PhoneBeat(beat.key, seen, bool(moment.dice and moment.actor and moment.actor.id == who))


def _unanswered_blow(board: Board, who: int) -> ShownBeat | None:
    """It stays on show until a PC acts, since one tap can play the turns of many GMCs."""
    pcs = {row.card.id for row in board.places if not row.card.is_gmc}
    for beat in reversed(board.beats):
        moment = beat.moment
        is_mine = moment.subject is not None and moment.subject.id == who
        if is_mine and moment.hurts and moment.change:
            return beat
        if not beat.tests_aim and (is_mine or (moment.actor and moment.actor.id in pcs)):
            return None
    return None


def _turns_before(board: Board, who: int) -> int | None:
    coming = [row for row in board.places if row.reflexes is not None and row.state in ("", "now")]
    me = board.rows[who]
    return coming.index(me) if me in coming and not board.declaring else None
