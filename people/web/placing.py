"""Where the groups lie, and where each face stands in its group. Faces are numbered from 0."""

from collections.abc import Sequence
from itertools import permutations
from math import ceil
from typing import NamedTuple

from people.web.geometry import Box
from people.web.seating import Pair, Seating

CELL_WIDTH = 204
CELL_HEIGHT = 200
TITLE_HEIGHT = 24
GAP = 36  # between groups
ROWS_ON_A_SHELF = 2  # groups stand side by side, unless that would make them taller than this
MOVED_GROUPS = 4  # whose every order is considered
TRIED_PLANS = 4
EFFORT = 1400  # over lines times faces, is how many seatings are tried
SHAPE = 0.72  # height over width, of the room that a laptop has for the web
MOST_STRETCH = 1.3
TALL = 4.0  # what a row of height costs, in squared cells of line

Shelves = tuple[tuple[int, ...], ...]  # the groups on each, from the left


class Placing(NamedTuple):
    width: float
    height: float
    regions: list[Box]  # by group
    spots: dict[int, complex]  # the middle of each emblem

    def spread(self, across: float, down: float) -> "Placing":
        """With more room between the faces, for labels."""
        regions = [
            Box(left * across, top * down, right * across, bottom * down)
            for left, top, right, bottom in self.regions
        ]
        spots = {
            face: complex(spot.real * across, spot.imag * down) for face, spot in self.spots.items()
        }
        return Placing(self.width * across, self.height * down, regions, spots)

    def filling_the_height(self) -> "Placing":
        return self.spread(1, min(MOST_STRETCH, max(1, SHAPE * self.width / self.height)))


def columns_for(faces: int) -> int:
    if faces <= 2:
        return 3
    if faces <= 6:
        return 4
    return 5 if faces <= 16 else 6


def _widths(sizes: Sequence[int], rows: int) -> list[int]:
    return [ceil(size / rows) for size in sizes]


def _shelves(sizes: Sequence[int], order: Sequence[int], columns: int) -> Shelves:
    """Each group goes on the first shelf that has room for it."""
    shelves: list[list[int]] = []
    for group in order:
        for shelf in shelves:
            rows = max(ROWS_ON_A_SHELF, ceil(sizes[shelf[0]] / columns))
            if sum(_widths([sizes[each] for each in (*shelf, group)], rows)) <= columns:
                shelf.append(group)
                break
        else:
            shelves.append([group])
    return tuple(map(tuple, shelves))


def _shape(sizes: Sequence[int], columns: int) -> tuple[int, list[int]]:
    """A shelf's rows, and each group's columns. Spare columns go to the most crowded."""
    rows = 1 if sum(sizes) <= 2 or len(sizes) == 1 else 2
    while sum(widths := _widths(sizes, rows)) > columns:
        rows += 1
    rows = min(rows, max(sizes))
    while sum(widths) < columns:
        widths[max(range(len(sizes)), key=lambda each: sizes[each] / widths[each])] += 1
    return rows, widths


class Plan(NamedTuple):
    """The groups' regions, before anyone is seated."""

    width: float
    height: float
    regions: list[Box]
    cells: list[list[complex]]


def _plan(sizes: Sequence[int], shelves: Shelves) -> Plan:
    columns = columns_for(sum(sizes))
    width = columns * CELL_WIDTH + GAP
    regions: dict[int, Box] = {}
    cells: dict[int, list[complex]] = {}
    top = 0.0
    for shelf in shelves:
        rows, widths = _shape([sizes[group] for group in shelf], columns)
        if len(sizes) == 1 and sizes[0] > 2:  # in a single row, most lines would pass a face
            rows = max(rows, 2)
        cell_width = (width - GAP * (len(shelf) - 1)) / columns
        bottom = top + TITLE_HEIGHT + rows * CELL_HEIGHT
        left = 0.0
        for group, across in zip(shelf, widths, strict=True):
            regions[group] = Box(left, top, left + across * cell_width, bottom)
            first = complex(left + cell_width / 2, top + TITLE_HEIGHT + CELL_HEIGHT / 2 - 16)
            cells[group] = [
                first + complex(column * cell_width, row * CELL_HEIGHT)
                for row in range(rows)
                for column in range(across)
            ]
            left = regions[group].right + GAP
        top = bottom + GAP
    in_order = range(len(sizes))
    return Plan(width, top - GAP, [regions[n] for n in in_order], [cells[n] for n in in_order])


def _plans(sizes: Sequence[int]) -> list[Plan]:
    """The first group, which is the party if there is one, is always on the top shelf."""
    columns = columns_for(sum(sizes))
    moved = range(1, min(len(sizes), MOVED_GROUPS + 1))
    rest = range(moved.stop, len(sizes))
    options: list[Shelves] = []
    for order in permutations(moved):
        top, *lower = _shelves(sizes, (0, *order, *rest), columns)
        options.append((top, *lower))
        if len(top) > 2 and sizes[top[1]] <= sizes[top[2]]:  # a small group may stand to its left
            options.append(((top[1], top[0], *top[2:]), *lower))
    return [_plan(sizes, shelves) for shelves in dict.fromkeys(options)]


def place(groups: Sequence[Sequence[int]], pairs: Sequence[Pair]) -> Placing:
    group_of = {face: number for number, group in enumerate(groups) for face in group}

    def tallness(plan: Plan) -> float:
        return TALL * plan.height / CELL_WIDTH

    def rough_cost(plan: Plan) -> float:
        middles = {face: plan.regions[group].centre for face, group in group_of.items()}
        return (
            tallness(plan)
            + sum(abs(middles[a] - middles[b]) ** 2 for a, b in pairs) / CELL_WIDTH**2
        )

    plans = sorted(_plans([len(group) for group in groups]), key=rough_cost)
    starts = [
        (plan, Seating([group[::way] for group in groups], plan.cells, pairs, CELL_WIDTH))
        for plan in plans[:TRIED_PLANS]
        for way in (1, -1)
    ]
    tried = starts[: max(1, EFFORT // max(1, len(pairs) * len(group_of)))]
    for _, seating in tried:
        seating.improve()
    plan, seating = min(tried, key=lambda each: round(tallness(each[0]) + each[1].cost, 6))
    return Placing(plan.width, plan.height, plan.regions, seating.spots)
