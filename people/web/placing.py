"""Where the groups lie, and where each face stands in its group. Faces are numbered from 0."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import ceil
from typing import NamedTuple

from people.web.geometry import Box

CELL_WIDTH = 204
CELL_HEIGHT = 186
TITLE_HEIGHT = 24
GAP = 28  # between groups
ROWS_ON_A_SHELF = 2  # groups stand side by side, unless that would make them taller than this
IN_THE_WAY = 62  # a face this near to a straight line
DETOUR = 2.5  # what going round one costs, in squared cells of length
ROUNDS = 4

Pair = tuple[int, int]


class Placing(NamedTuple):
    width: float
    height: float
    regions: list[Box]  # by group
    spots: dict[int, complex]  # the middle of each emblem


def columns_for(faces: int) -> int:
    if faces <= 2:
        return 3
    if faces <= 6:
        return 4
    return 5 if faces <= 16 else 6


def _widths(sizes: Sequence[int], rows: int) -> list[int]:
    return [ceil(size / rows) for size in sizes]


def _shelves(sizes: Sequence[int], columns: int) -> list[list[int]]:
    """The groups on each shelf: every group goes on the first that has room for it."""
    shelves: list[list[int]] = []
    for group in range(len(sizes)):
        for shelf in shelves:
            rows = max(ROWS_ON_A_SHELF, ceil(sizes[shelf[0]] / columns))
            if sum(_widths([sizes[each] for each in (*shelf, group)], rows)) <= columns:
                shelf.append(group)
                break
        else:
            shelves.append([group])
    return shelves


def _shape(sizes: Sequence[int], columns: int) -> tuple[int, list[int]]:
    """A shelf's rows, and each group's columns. Spare columns go to the most crowded."""
    rows = 1 if sum(sizes) <= 2 or len(sizes) == 1 else 2
    while sum(widths := _widths(sizes, rows)) > columns:
        rows += 1
    rows = min(rows, max(sizes))
    while sum(widths) < columns:
        widths[max(range(len(sizes)), key=lambda each: sizes[each] / widths[each])] += 1
    return rows, widths


def place(groups: Sequence[Sequence[int]], pairs: Sequence[Pair], room: float) -> Placing:
    """`room` spreads everything out, for a web whose labels need more of it."""
    sizes = [len(group) for group in groups]
    columns = columns_for(sum(sizes))
    width = columns * CELL_WIDTH * room + GAP
    cell_height = CELL_HEIGHT * room
    regions: dict[int, Box] = {}
    cells: dict[int, list[complex]] = {}
    top = 0.0
    shelves = _shelves(sizes, columns)
    for shelf in shelves:
        rows, widths = _shape([sizes[group] for group in shelf], columns)
        if len(groups) == 1 and sizes[0] > 2:  # in a single row, most lines would pass a face
            rows = max(rows, 2)
        cell_width = (width - GAP * (len(shelf) - 1)) / columns
        bottom = top + TITLE_HEIGHT + rows * cell_height
        left = 0.0
        for group, across in zip(shelf, widths, strict=True):
            regions[group] = Box(left, top, left + across * cell_width, bottom)
            first = complex(left + cell_width / 2, top + TITLE_HEIGHT + cell_height / 2 - 16)
            cells[group] = [
                first + complex(column * cell_width, row * cell_height)
                for row in range(rows)
                for column in range(across)
            ]
            left = regions[group].right + GAP
        top = bottom + GAP
    in_order = range(len(groups))
    middles = [regions[group].centre for group in in_order]
    seating = Seating(groups, [cells[group] for group in in_order], middles, pairs, room)
    return Placing(width, top - GAP, [regions[group] for group in in_order], seating.improved())


class Seating:
    """Swaps the faces of a group about, for as long as that makes lines shorter and clearer."""

    def __init__(
        self,
        groups: Sequence[Sequence[int]],
        cells: Sequence[Sequence[complex]],
        middles: Sequence[complex],
        pairs: Sequence[Pair],
        room: float,
    ) -> None:
        self.cells = cells
        self.unit = CELL_WIDTH * room
        self.spots: dict[int, complex] = {}
        for faces, own, middle in zip(groups, cells, middles, strict=True):
            from_the_middle = sorted(own, key=lambda cell: round(abs(cell - middle)))
            self.spots |= zip(faces, from_the_middle, strict=False)
        self.taken = {spot: face for face, spot in self.spots.items()}
        self.pairs = sorted({(min(pair), max(pair)) for pair in pairs})
        self.pairs_of = defaultdict(list)
        for pair in self.pairs:
            for face in pair:
                self.pairs_of[face].append(pair)
        self.between = cache(self._between)

    def _between(self, start: complex, end: complex) -> frozenset[complex]:
        def is_passed(cell: complex) -> bool:
            along = (cell - start) / (end - start)
            return 0.01 < along.real < 0.99 and abs(along.imag * abs(end - start)) < IN_THE_WAY

        return frozenset(cell for own in self.cells for cell in own if is_passed(cell))

    def _cost(self) -> float:
        cost = 0.0
        for first, second in self.pairs:
            start = self.spots[first]
            end = self.spots[second]
            in_the_way = len(self.between(start, end).intersection(self.taken))
            cost += (abs(end - start) / self.unit) ** 2 + DETOUR * in_the_way
        return cost

    def _swap(self, first: complex, second: complex) -> None:
        moving = {second: self.taken.pop(first, None), first: self.taken.pop(second, None)}
        for spot, face in moving.items():
            if face is not None:
                self.taken[spot] = face
                self.spots[face] = spot

    def improved(self) -> dict[int, complex]:
        best = self._cost()
        for _ in range(ROUNDS):
            before = best
            for swap in (swap for own in self.cells for swap in combinations(own, 2)):
                if not any(self.taken.get(cell) in self.pairs_of for cell in swap):
                    continue
                self._swap(*swap)
                if (cost := self._cost()) < best - 1e-6:
                    best = cost
                else:
                    self._swap(*swap)
            if best == before:
                break
        return self.spots
