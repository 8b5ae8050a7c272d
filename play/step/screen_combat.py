"""What the Step rules put into a fight on the shared screen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.text import Truncator, capfirst

from campaigns.history.viewpoint import Viewpoint
from characters.public_ids import in_public_order
from characters.step.cards import Card
from encounters.moments import BeatMoments, Face
from encounters.step.board import Board, FighterRow, ShownBeat, awaited
from encounters.step.combat_store import CombatStore
from encounters.step.events import CombatStartedOrEnded
from encounters.step.models import StepCombat
from play.fight_screen import endings, rows
from play.fight_screen.endings import Ending, Result
from play.fight_screen.middle import Chooser, Opening
from play.fight_screen.page import FightScreen, fight_screen
from play.fight_screen.rows import RowChip, RowHealth
from play.scene_setting import setting_of
from play.step.open_scenes import StepOpenScenes
from rules.step.combat import order
from rules.step.combat.state import CombatSnapshot
from rules.step.sheet import Fate, StepSheet
from scenes.models import Scene

LONGEST_INTENT = 16  # that fits under a face
LONGEST_HINT = 60


def screen_combat(stage: StepOpenScenes, scene: Scene, board: Board) -> FightScreen:
    store = stage.combats[scene.pk]
    viewpoint = Viewpoint(stage.campaign, is_gm=False)
    cast = in_public_order(viewpoint, store.fight.fighters)
    seen = [board.rows[each.id] for each in cast if each.id in board.rows]
    return fight_screen(
        setting=setting_of(stage.campaign, scene),
        round_name=f"Round {board.round}",
        round_key=f"{board.id}-{board.telling.lulls}",
        rows=[_row(row, board.beats) for row in seen],
        opening=_opening(store.fight, board),
        beats=list(_beats(board.beats)),
        ending=_if_decided(store, board, viewpoint),
    )


def just_ended(stage: StepOpenScenes, scene: Scene) -> Ending | None:
    if not endings.has_just_ended(stage.campaign, scene, CombatStartedOrEnded):
        return None
    combats = StepCombat.objects.filter(encounter__scene=scene, encounter__deleted_at=None)
    last = combats.select_related("encounter").order_by("pk").last()
    if last is None or not last.encounter.ended:
        return None
    store = CombatStore(stage.campaign, last)
    return _ending(store.fight, _results(store, Viewpoint(stage.campaign, is_gm=False)))


def _beats(beats: Sequence[ShownBeat]) -> Iterator[BeatMoments]:
    for beat in beats:
        end = None if beat is beats[-1] else beat.number + 1
        yield BeatMoments((beat.moment,), beat.number, end, says=beat.says)


def _row(row: FighterRow, beats: Sequence[ShownBeat]) -> rows.FighterRow:
    chips = () if row.card.down else (*row.tags, *row.card.conditions)
    return rows.FighterRow(
        face=Face.of(row.card, row.side),
        health=tuple(_health(row, beats)),
        chips=tuple(map(RowChip, chips)),
        is_ready=row.declared,
        is_up=row.state == "now",
    )


def _health(row: FighterRow, beats: Sequence[ShownBeat]) -> Iterator[RowHealth]:
    """A screen that is still playing earlier beats must not give away the later ones."""
    assert row.bar
    changes = [
        (beat.number, moment.change)
        for beat in beats
        if (moment := beat.moment).change and moment.subject and moment.subject.id == row.card.id
    ]
    start = 0
    for number, bar in changes:
        earlier = replace(bar, now=bar.before, word=bar.word_before)
        yield RowHealth((earlier,), is_down=not earlier.now, start=start, end=number)
        start = number
    now = row.bar
    if changes and changes[-1][1].word == now.word:
        now = changes[-1][1]
    yield RowHealth((now,), row.card.down, start)


def _opening(fight: CombatSnapshot, board: Board) -> Opening:
    waited_for = awaited(fight)
    unrolled = [each.id for each, _ in order.unrolled(fight)]
    choosers = []
    for who, row in board.rows.items():
        if unrolled and not row.card.down:
            progress = "Rolling" if who in unrolled else "Ready"
            choosers.append(Chooser(Face.of(row.card, row.side), progress, who not in unrolled))
        elif board.declaring and row.reflexes is not None and row.state in ("", "now"):
            progress = _declaring(row, is_awaited=who in waited_for)
            choosers.insert(0, Chooser(Face.of(row.card, row.side), progress, row.declared))
    if choosers:
        return Opening(board.headline, _last_declared(board), tuple(choosers))
    acting = next((row for row in board.places if row.state == "now" and row.intent), None)
    hint = f"Declared: {Truncator(acting.intent).chars(LONGEST_HINT)}" if acting else ""
    return Opening(board.headline, hint)


def _declaring(row: FighterRow, is_awaited: bool) -> str:
    if not row.declared:
        return "Choosing…" if is_awaited else "To come"
    return capfirst(row.intent) if len(row.intent) <= LONGEST_INTENT else "Declared"


def _last_declared(board: Board) -> str:
    """If it is too long for its tile. They declare from the last in the order to the first."""
    last = next((row for row in board.places if row.declared), None)
    if last is None or len(last.intent) <= LONGEST_INTENT:
        return ""
    return f"{last.card.name}: {Truncator(last.intent).chars(LONGEST_HINT)}"


def _if_decided(store: CombatStore, board: Board, viewpoint: Viewpoint) -> Ending | None:
    """It gives way if the fighters go on."""
    if board.latest:
        goes_on = not board.latest.moment.hurts and bool(awaited(store.fight))
    else:
        goes_on = any(row.intent for row in board.places)
    if goes_on or not any(row.card.down for row in board.places):
        return None
    results = _results(store, viewpoint)
    return _ending(store.fight, results) if endings.is_won(results) else None


def _ending(fight: CombatSnapshot, results: list[Result]) -> Ending:
    return endings.ending(Board.noun, fight.combat.round, results)


def _results(store: CombatStore, viewpoint: Viewpoint) -> list[Result]:
    results = []
    for each in in_public_order(viewpoint, store.fight.fighters):
        if viewpoint.sees(each.id):
            card = Card.of(store.appearances[each.id].character, viewpoint)
            results.append(Result(Face.of(card, each.side), _fate(each.sheet)))
    return results


def _fate(sheet: StepSheet) -> str:
    if sheet.fate is Fate.DEAD:
        return "Died"
    return "Fell" if sheet.helpless else ""
