"""The count along the bottom of the shared screen."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from encounters.moments import Face
from encounters.sixten.board import Board, Tile

TOKENS_SHOWN = 2
ROOMY = 5  # with more counts to come than this, tokens are small


@dataclass(frozen=True)
class Token:
    face: Face
    d6: int
    collides: bool
    plan: str


@dataclass(frozen=True)
class Tokens:
    """The sets still to come on one count, from beat `start` until beat `end`."""

    shown: tuple[Token, ...]
    more: int
    start: int
    end: int | None


class CountColumn(NamedTuple):
    d10: int
    spans: list[Tokens]


@dataclass(frozen=True)
class Count:
    columns: list[CountColumn]
    shown: int
    roomy_from: int  # a beat


def count_of(board: Board, faces: Mapping[int, Face]) -> Count:
    on_count = {d10: [t for t in board.tiles if t.set.d10 == d10] for d10 in board.faces}
    columns = [CountColumn(d10, list(_spans(tiles, faces))) for d10, tiles in on_count.items()]
    emptied = sorted(spans[-1].end or board.shown + 1 for _, spans in columns if spans)
    return Count(columns, board.shown, emptied[-ROOMY - 1] if len(emptied) > ROOMY else 0)


def _spans(tiles: Sequence[Tile], faces: Mapping[int, Face]) -> Iterator[Tokens]:
    start = 0
    waiting = [tile for tile in tiles if tile.owner in faces and tile.beat != 0]
    while waiting:
        end = min((tile.beat for tile in waiting if tile.beat), default=None)
        shown = (
            Token(faces[tile.owner], tile.set.d6, tile.set.collides, tile.plan)
            for tile in waiting[:TOKENS_SHOWN]
        )
        yield Tokens(tuple(shown), len(waiting[TOKENS_SHOWN:]), start, end)
        if end is None:
            return
        start = end
        waiting = [tile for tile in waiting if tile.beat != end]
