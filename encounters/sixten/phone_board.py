"""The board as one player's phone shows it, as plain data."""

from dataclasses import dataclass

from campaigns.models import Campaign
from encounters.moments import Face, HealthBar
from encounters.own_moments import OwnBeat, own_beat
from encounters.sixten.board import Board, Gap, Tile
from encounters.sixten.fighter_cards import FighterCard, Span
from encounters.sixten.health_bars import health_bar
from encounters.sixten.panels import CountControls, SetControls
from rules.sixten.moods import Mood


@dataclass(frozen=True)
class Bars(Span):
    bars: list[HealthBar]
    out: bool


@dataclass(frozen=True)
class Standing:
    """How one fighter is, beat by beat."""

    face: Face
    spans: list[Bars]
    chips: list[str]
    tags: list[str]  # those of the chips that the encounter gave
    mood: Mood | None


@dataclass(frozen=True)
class Progress:
    """How far the round has got."""

    shown: int
    counting: bool
    over: bool
    waiting_for: str
    gaps: list[Gap]
    stops: list[str]


Stretch = tuple[list[Tile], SetControls | None]  # of the count, and the player's set that follows


@dataclass(frozen=True)
class PhoneBoard:
    progress: Progress
    beats: list[OwnBeat]
    standings: list[Standing]
    own: Standing | None


def phone_board(campaign: Campaign, board: Board, pc: int) -> PhoneBoard:
    """`board` is the table's, so the phones share what they have in common."""
    standings = campaign.once(("standings", board.round), _standings, board)
    return PhoneBoard(
        progress=Progress(
            board.shown, board.counting, board.over, board.waiting_for, board.gaps, board.stops
        ),
        beats=[own_beat(beat, pc) for beat in board.beats if beat.moments],
        standings=standings,
        own=next((each for each in standings if each.face.id == pc), None),
    )


def in_order(board: Board, own: CountControls | None) -> list[Stretch]:
    """The whole count, with controls in place of each set that the player can still change."""
    lines = {line.act: line for line in own.lines} if own else {}
    stretches: list[Stretch] = []
    tiles: list[Tile] = []
    for tile in (each for column in board.columns for each in column.tiles):
        if tile.id in lines:
            stretches.append((tiles, lines[tile.id]))
            tiles = []
        else:
            tiles.append(tile)
    return [*stretches, (tiles, None)]


def _standings(board: Board) -> list[Standing]:
    return [_standing(member) for member in board.members]


def _standing(member: FighterCard) -> Standing:
    card = member.card
    spans = [
        Bars(each.start, each.end, [health_bar(gauge) for gauge in each.gauges], each.down)
        for each in member.vitals
    ]
    chips = [card.fate, *card.conditions, *member.tags, member.progress]
    return Standing(
        face=Face.of(card, member.side.value),
        spans=spans,
        chips=[chip for chip in chips if chip],
        tags=member.tags,
        mood=card.mood if card.hp and card.mood is not Mood.BOLD else None,
    )
