"""The two sides of the screen. Rows shrink, then take a second column, then like foes pool.

Heights are in pixels at 1080 lines, and are those of `css/screen_fight.css`.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from math import ceil

from play.fight_screen.rows import SHORT_NAME, FighterRow, chips_that_fit
from rules.sides import Side

HEIGHT = 764
SLIM_ROW = 76
POOL_HEADING = 52
PIP_LINE = 46
PIPS_ACROSS = 10
SMALLEST_POOL = 3
LETTERS_ACROSS = 20  # of a full row
CHIP_LINES = {1: 4, 2: 4, 3: 3, 4: 2}  # by how many rows there are


class RowSize(StrEnum):
    FULL = "full"
    MEDIUM = "medium"
    SLIM = "slim"
    DOUBLE = "double"  # slim, in two columns


MOST_ROWS = {RowSize.FULL: 5, RowSize.MEDIUM: 7, RowSize.SLIM: 10}


@dataclass(frozen=True)
class Pool:
    """Many in one box. Like foes show their numbers, and any others their emblems."""

    name: str  # empty if they are unlike
    rows: tuple[FighterRow, ...]

    @property
    def height(self) -> int:
        return POOL_HEADING + PIP_LINE * ceil(len(self.rows) / PIPS_ACROSS)


@dataclass(frozen=True)
class Flank:
    size: RowSize
    rows: tuple[FighterRow, ...]
    pools: tuple[Pool, ...] = ()


def flanks(rows: Sequence[FighterRow]) -> tuple[Flank, Flank]:
    """The party is on the left. If there is only one side, it has half of each."""
    sides = [side.value for side in Side]
    ordered = sorted(rows, key=lambda row: sides.index(row.face.side))
    first_side = ordered[0].face.side if ordered else ""
    on_left = sum(row.face.side == first_side for row in ordered)
    if on_left == len(ordered) > MOST_ROWS[RowSize.FULL]:
        on_left = ceil(on_left / 2)
    elif first_side != Side.PARTY and on_left == len(ordered):
        on_left = 0
    return flank(ordered[:on_left]), flank(ordered[on_left:])


def flank(rows: Sequence[FighterRow]) -> Flank:
    size = next((size for size, most in MOST_ROWS.items() if len(rows) <= most), RowSize.DOUBLE)
    singles, pools = _pooled(rows)
    return Flank(size, tuple(_fitted(row, size, len(rows)) for row in singles), tuple(pools))


def _fitted(row: FighterRow, size: RowSize, rows: int) -> FighterRow:
    """With the chips that it has room for."""
    bars = [bar for health in row.health for bar in health.bars]
    has_one_bar = len(bars) == len(row.health)
    if size in (RowSize.SLIM, RowSize.DOUBLE):
        is_tight = size is RowSize.DOUBLE or (row.number and bars[-1].exact)
        lines = [11 if is_tight else 18] if has_one_bar else []
        return replace(row, chips=chips_that_fit(row.chips, lines))
    lines = [LETTERS_ACROSS] * CHIP_LINES.get(rows, 1)
    if not has_one_bar or (bars[-1].exact and len(row.face.name) <= SHORT_NAME):
        return replace(row, chips=chips_that_fit(row.chips, lines))
    taken = 8 if bars[-1].exact else max(len(bar.word) for bar in bars) + 1
    beside = chips_that_fit(row.chips, [LETTERS_ACROSS - taken, *lines[1:]])
    if beside == row.chips or bars[-1].exact:
        return replace(row, chips=beside)
    return replace(row, chips=chips_that_fit(row.chips, lines), has_room_for_word=False)


def _pooled(rows: Sequence[FighterRow]) -> tuple[list[FighterRow], list[Pool]]:
    """The largest groups pool first. If that is not enough, the last of the rest share a pool."""
    singles = list(rows)
    pools: list[Pool] = []
    for like in _like_foes(rows):
        if _height(singles, pools) <= HEIGHT:
            break
        pools.append(like)
        singles = [row for row in singles if row not in like.rows]
    rest: list[FighterRow] = []
    while (singles or pools) and _height(singles, pools, rest) > HEIGHT:
        rest[:0] = [singles.pop()] if singles else pools.pop().rows
    return singles, [*pools, Pool("", tuple(rest))] if rest else pools


def _like_foes(rows: Sequence[FighterRow]) -> list[Pool]:
    groups = defaultdict(list)
    for row in rows:
        if row.number:
            groups[row.stem, row.face.side].append(row)
    pools = [Pool(stem, tuple(like)) for (stem, _), like in groups.items()]
    large = (pool for pool in pools if len(pool.rows) >= SMALLEST_POOL)
    return sorted(large, key=lambda pool: -len(pool.rows))


def _height(
    singles: Sequence[FighterRow], pools: Sequence[Pool], rest: Sequence[FighterRow] = ()
) -> int:
    of_rest = Pool("", tuple(rest)).height if rest else 0
    return SLIM_ROW * ceil(len(singles) / 2) + sum(pool.height for pool in pools) + of_rest
