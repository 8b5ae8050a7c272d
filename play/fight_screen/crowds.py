"""The two sides of the screen. Rows shrink, then take a second column, then like foes pool.

Heights are in pixels at 1080 lines, and are those of `css/screen_fight.css`.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import ceil

from play.fight_screen.rows import SHORT_NAME, FighterRow, with_chips_that_fit
from rules.sides import Side

HEIGHT = 764
SLIM_ROW = 76
POOL_HEADING = 52
PIP_LINE = 46
PIPS_ACROSS = 10
SMALLEST_POOL = 3
LETTERS_ACROSS = 21  # of a full row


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
    fitted = (with_chips_that_fit(row, _chip_lines(row, size, len(rows))) for row in singles)
    return Flank(size, tuple(fitted), tuple(pools))


def _chip_lines(row: FighterRow, size: RowSize, rows: int) -> list[int]:
    """How many letters each line of a row has to spare."""
    most_bars = max(len(health.bars) for health in row.health)
    if size in (RowSize.SLIM, RowSize.DOUBLE):
        return [] if most_bars > 1 else [18 if size is RowSize.SLIM else 11]
    if size is RowSize.MEDIUM and most_bars > 1:
        return [LETTERS_ACROSS]
    first = LETTERS_ACROSS - _letters_of_health(row) if most_bars == 1 else LETTERS_ACROSS
    more = {1: 3, 2: 3, 3: 2, 4: 1}.get(rows, 0)
    return [first, *[LETTERS_ACROSS] * more]


def _letters_of_health(row: FighterRow) -> int:
    bars = [bar for health in row.health for bar in health.bars]
    if not bars[-1].exact:
        return max(len(bar.word) for bar in bars)
    return 0 if len(row.face.name) <= SHORT_NAME else 8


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
