"""Which cell of its group each face stands in. Faces are numbered from 0."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations

IN_THE_WAY = 64  # a face this near to a straight line
BELOW_THE_EMBLEM = 14j  # the middle of a face and its name together
# Costs, in squared cells of length.
DETOUR = 4.0
CROSSING = 1.5
UPRIGHT = 0.4  # a short line from a name down to an emblem has little room for its label
ROUNDS = 4

Pair = tuple[int, int]


def _side(start: complex, end: complex, point: complex) -> int:
    """Which side of a line a point is on, as a sign. Rounding puts its own ends on neither."""
    return round(((point - start) * (end - start).conjugate()).imag)


def _cross(a: complex, b: complex, c: complex, d: complex) -> bool:
    return _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0


class Seating:
    """Swaps the faces of a group about, for as long as that makes lines shorter and clearer."""

    def __init__(
        self,
        groups: Sequence[Sequence[int]],
        cells: Sequence[Sequence[complex]],
        pairs: Sequence[Pair],
        unit: float,
    ) -> None:
        self.cells = cells
        self.unit = unit
        self.spots: dict[int, complex] = {}
        for faces, own in zip(groups, cells, strict=True):
            middle = sum(own) / len(own)
            from_the_middle = sorted(own, key=lambda cell: round(abs(cell - middle)))
            self.spots |= zip(faces, from_the_middle, strict=False)
        self.taken = {spot: face for face, spot in self.spots.items()}
        self.lines = Counter((min(pair), max(pair)) for pair in pairs)
        self.pairs_of: dict[int | None, list[Pair]] = defaultdict(list)
        for pair in self.lines:
            for face in pair:
                self.pairs_of[face].append(pair)
        self.between = cache(self._between)
        self.cross = cache(_cross)

    def _between(self, start: complex, end: complex) -> frozenset[complex]:
        def is_passed(cell: complex) -> bool:
            along = (cell + BELOW_THE_EMBLEM - start) / (end - start)
            return 0 < along.real < 1 and abs(along.imag * abs(end - start)) < IN_THE_WAY

        passed = frozenset(cell for own in self.cells for cell in own if is_passed(cell))
        return passed - {start, end}

    def _cost(self, moving: Sequence[Pair]) -> float:
        """All of the cost that can change when the faces of these pairs move."""
        ends = {pair: (self.spots[pair[0]], self.spots[pair[1]]) for pair in self.lines}
        taken = self.taken.keys()
        cost = DETOUR * sum(len(taken & self.between(*each)) for each in ends.values())
        for pair in moving:
            start, end = ends.pop(pair)
            length = abs(end - start) / self.unit
            is_upright = length < 1.2 and start.real == end.real
            cost += self.lines[pair] * (length**2 + (UPRIGHT if is_upright else 0))
            cost += CROSSING * sum(1 for other in ends.values() if self.cross(start, end, *other))
        return cost

    @property
    def cost(self) -> float:
        return self._cost(list(self.lines))

    def _swap(self, first: complex, second: complex) -> None:
        moving = {second: self.taken.pop(first, None), first: self.taken.pop(second, None)}
        for spot, face in moving.items():
            if face is not None:
                self.taken[spot] = face
                self.spots[face] = spot

    def _try(self, first: complex, second: complex) -> bool:
        if first not in self.taken and second not in self.taken:
            return False
        faces = (self.taken.get(first), self.taken.get(second))
        moving = list(dict.fromkeys(pair for face in faces for pair in self.pairs_of[face]))
        before = self._cost(moving)
        self._swap(first, second)
        if self._cost(moving) < before - 1e-6:
            return True
        self._swap(first, second)
        return False

    def improve(self) -> None:
        swaps = [swap for own in self.cells for swap in combinations(own, 2)]
        for _ in range(ROUNDS):
            improved = [swap for swap in swaps if self._try(*swap)]
            if not improved:
                return
