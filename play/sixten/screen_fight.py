"""What System 6-10 puts into a fight on the shared screen."""

from collections.abc import Iterator

from django.utils.text import capfirst

from encounters.moments import Face
from encounters.sixten.board import Board, TileState
from encounters.sixten.fighter_cards import PROGRESS, FighterCard
from encounters.sixten.health_bars import health_bar
from encounters.sixten.stored import SubmissionStatus
from play.fight_screen.endings import some_of
from play.fight_screen.middle import Chooser, Opening
from play.fight_screen.page import FightScreen, fight_screen
from play.fight_screen.rows import FighterRow, RowChip, RowHealth
from play.scene_setting import setting_of
from play.sixten import endings
from play.sixten.open_scenes import SixTenOpenScenes
from rules.sixten.fight.state import Conflict
from rules.sixten.moods import Mood
from rules.wording import counted, listed
from scenes.models import Scene

LONGEST_PLAN = 40  # letters


def screen_fight(stage: SixTenOpenScenes, scene: Scene, board: Board) -> FightScreen:
    kind = "" if board.conflict is Conflict.BATTLE else f"{capfirst(board.noun)} · "
    opening = _opening(board)
    return fight_screen(
        setting=setting_of(stage.campaign, scene),
        round_name=f"{kind}Round {board.number}",
        round_key=str(board.round),
        rows=[_row(member) for member in board.members],
        opening=opening,
        beats=board.beats,
        stops=board.stops,
        news=stage.news(scene),
        ending=endings.if_decided(stage, scene),
    )


def face_of(member: FighterCard) -> Face:
    return Face.of(member.card, member.side.value)


def next_up(board: Board) -> str:
    """A GMC's plan is secret, so only the name is told."""
    coming = [tile for tile in board.tiles if tile.state is TileState.NEXT]
    plans = "; ".join(f"{tile.who} {tile.plan}".strip() for tile in coming)
    names = listed(dict.fromkeys(tile.who for tile in coming))
    short = (each for each in (plans, names) if len(each) <= LONGEST_PLAN)
    return next(short, counted(len(coming), "set"))


def _is_ready(member: FighterCard) -> bool:
    return member.progress == PROGRESS[SubmissionStatus.READY]


def _opening(board: Board) -> Opening:
    if board.over:
        return Opening("Nobody has a set this round")
    if board.counting:
        first = next_up(board)
        return Opening("Everyone has chosen", f"First: {first}" if first else "")
    choosers = tuple(
        Chooser(face_of(member), member.progress, _is_ready(member))
        for member in board.members
        if member.progress
    )
    awaited = some_of([each.face.name for each in choosers if not each.is_ready])
    return Opening(f"Waiting for {awaited or 'the GM'}", choosers=choosers)


def _row(member: FighterCard) -> FighterRow:
    return FighterRow(
        face=face_of(member),
        health=tuple(_health(member)),
        chips=tuple(_chips(member)),
        is_ready=_is_ready(member),
    )


def _health(member: FighterCard) -> Iterator[RowHealth]:
    earlier = (member.vitals[0], *member.vitals)
    for vitals, before in zip(member.vitals, earlier, strict=False):
        bars = tuple(map(health_bar, vitals.gauges, before.gauges))
        yield RowHealth(bars, vitals.down, vitals.start, vitals.end)


def _chips(member: FighterCard) -> Iterator[RowChip]:
    card = member.card
    if card.fate:
        yield RowChip(card.fate, "bad")
    yield from (RowChip(tag, start=member.as_of) for tag in member.tags)
    yield from map(RowChip, card.conditions)
    if card.hp and not card.fate and card.mood is not Mood.BOLD:
        yield RowChip(card.mood.label, f"mood {card.mood}")
