"""What the Step rules put into a fight on the shared screen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.text import Truncator, capfirst

from campaigns.history.viewpoint import Viewpoint
from characters.public_ids import in_public_order
from encounters.moments import BeatMoments, Face
from encounters.step.board import Board, FighterRow, ShownBeat, awaited
from play.fight_screen import rows
from play.fight_screen.middle import Chooser, Opening
from play.fight_screen.page import FightScreen, fight_screen
from play.fight_screen.rows import RowChip, RowHealth
from play.scene_setting import setting_of
from play.step import endings
from play.step.open_scenes import StepOpenScenes
from rules.step.combat import order
from rules.step.combat.state import CombatSnapshot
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
        ending=endings.if_decided(stage, scene, board),
    )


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
