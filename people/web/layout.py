"""The whole layout, from sizes alone. No label covers another, a face, a name or a title."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from people.web.geometry import Box, Curve
from people.web.placing import Placing, place

EMBLEM_WIDTH = 72
EMBLEM_HEIGHT = 79
CLEARANCE = 46  # from the middle of an emblem to the end of a line
NAME_TOP = 46
TITLE_INSET = 20 + 12j
BOWS = (0, 34, -34, 68, -68, 102, -102, 140, -140, 185, -185, 240, -240)
LABEL_SPOTS = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8)
HEAD_ROOM = 10  # that a label leaves at the ends of its line, for the arrowheads
ROOMS = (1, 1.2, 1.5)  # each is tried, until all the labels fit
PASSING_A_FACE = 2500  # the line would seem to start there
PASSING_A_NAME = 500
PASSING_A_LABEL = 160
COVERING_A_LINE = 120
SHARING_A_TIP = 130
TIP_ROOM = 15
GOOD_ENOUGH = 20

Size = tuple[float, float]


class Link(NamedTuple):
    source: int
    target: int
    label: Size


class Route(NamedTuple):
    curve: Curve
    label: Box


class Layout(NamedTuple):
    placing: Placing
    covered: list[Box]  # by emblems, names and titles
    headings: list[Box]  # by group
    routes: list[Route | None]  # by link; None where there is no room for one


@lru_cache(maxsize=64)
def layout(
    groups: tuple[tuple[int, ...], ...],
    titles: tuple[Size, ...],
    names: tuple[Size, ...],
    links: tuple[Link, ...],
) -> Layout:
    """A live page asks after every write, and the answer seldom changes."""
    tried = []
    compact = place(groups, [(link.source, link.target) for link in links]).filling_the_height()
    for room in ROOMS:
        placing = compact.spread(room, room)
        router = Router(placing, titles, names)
        tried.append(Layout(placing, router.covered, router.headings, router.route_all(links)))
        if None not in tried[-1].routes:
            break
    return min(tried, key=lambda each: each.routes.count(None))


def _from_corner(corner: complex, size: Size) -> Box:
    return Box(corner.real, corner.imag, corner.real + size[0], corner.imag + size[1])


class Router:
    def __init__(self, placing: Placing, titles: Sequence[Size], names: Sequence[Size]) -> None:
        self.spots = placing.spots
        self.canvas = Box(0, 0, placing.width, placing.height)
        self.names = {
            face: _from_corner(spot + complex(-names[face][0] / 2, NAME_TOP), names[face])
            for face, spot in self.spots.items()
        }
        emblems = [Box.around(spot, EMBLEM_WIDTH, EMBLEM_HEIGHT) for spot in self.spots.values()]
        self.headings = list(map(self._heading, placing.regions, titles))
        self.covered = [*emblems, *self.names.values(), *self.headings]
        self.in_the_way = [box.grown(3) for box in self.covered]
        self.obstacles = [
            (PASSING_A_FACE, [box.grown(3) for box in emblems]),
            (PASSING_A_NAME, [box.grown(3) for box in self.names.values()]),
            (PASSING_A_LABEL, self.headings),
        ]
        self.labels: list[Box] = []
        self.drawn: list[tuple[Box, list[complex]]] = []  # each line's bounds and points
        self.bows: dict[tuple[int, int], set[float]] = defaultdict(set)

    def _heading(self, region: Box, title: Size) -> Box:
        """A long title takes a second row. Lines come into the lowest regions from above."""
        room = region.width - 2 * TITLE_INSET.real
        size = title if title[0] <= room else (room, 2 * title[1])
        head = complex(region.left, region.top) + TITLE_INSET
        foot = _from_corner(complex(head.real, region.bottom - TITLE_INSET.imag - size[1]), size)
        is_lowest = region.top > 0 and region.bottom == self.canvas.bottom
        if is_lowest and not any(map(foot.overlaps, self.names.values())):
            return foot
        return _from_corner(head, size)

    def route_all(self, links: Sequence[Link]) -> list[Route | None]:
        """The short ones first, since they have the fewest ways to go."""

        def length(number: int) -> int:
            return round(abs(self.spots[links[number].source] - self.spots[links[number].target]))

        pairs = [frozenset(link[:2]) for link in links]
        routes = {
            number: self._route(links[number], pairs.count(pairs[number]))
            for number in sorted(range(len(links)), key=length)
        }
        return [routes[number] for number in range(len(links))]

    def _route(self, link: Link, between_them: int) -> Route | None:
        best: tuple[float, float, Route] | None = None
        for bow in BOWS:
            if best and best[0] <= abs(bow) + GOOD_ENOUGH:
                break
            if bow in self.bows[link.source, link.target]:
                continue
            # Two lines between the same faces go one to each side.
            shunned = PASSING_A_LABEL if between_them == 2 and not bow else 0
            for cost, route in self._ways(link, bow):
                if best is None or cost + shunned < best[0]:
                    best = (cost + shunned, bow, route)
        if best is None:
            return None
        _, taken, route = best
        self.bows[link.source, link.target].add(taken)
        self.bows[link.target, link.source].add(-taken)
        self.labels.append(route.label.grown(3))
        points = route.curve.points(apart=18)
        self.drawn.append((_bounds(points), points))
        return route

    def _ways(self, link: Link, bow: float) -> Iterator[tuple[float, Route]]:
        whole = Curve.bowed(self.spots[link.source], self.spots[link.target], bow)
        backwards = Curve(whole.end, whole.control, whole.start)
        first = self._leaves(whole, link.source)
        last = 1 - self._leaves(backwards, link.target)
        if last - first < 0.05:
            return
        curve = whole.part(first, last)
        points = curve.points(apart=18)
        bounds = _bounds(points)
        if not self.canvas.encloses(bounds):
            return
        cost = abs(bow) + sum(
            each * _passed(boxes, bounds, points) for each, boxes in self.obstacles
        )
        cost += PASSING_A_LABEL * _passed(self.labels, bounds, points)
        tips = (tip for _, line in self.drawn for tip in (line[0], line[-1]))
        if any(abs(tip - own) < TIP_ROOM for tip in tips for own in (curve.start, curve.end)):
            cost += SHARING_A_TIP
        for spot in LABEL_SPOTS:
            label = Box.around(curve.at(spot), *link.label)
            if not self._is_free(label, curve):
                continue
            hidden = sum(_passed([label], *line) for line in self.drawn)
            yield cost + 60 * abs(spot - 0.5) + COVERING_A_LINE * hidden, Route(curve, label)
            if not hidden:
                return

    def _leaves(self, curve: Curve, face: int) -> float:
        """How far along a curve that starts at this face is clear of its emblem and its name."""
        name = self.names[face].grown(7)
        beside = Box(curve.start.real - 26, curve.start.imag, curve.start.real + 26, name.bottom)
        step = 4 / curve.length
        t = 0.0
        while t < 1:
            point = curve.at(t)
            if abs(point - curve.start) > CLEARANCE and not (
                name.holds(point) or beside.holds(point)
            ):
                break
            t += step
        return t

    def _is_free(self, label: Box, curve: Curve) -> bool:
        with_heads = label.grown(HEAD_ROOM)
        if with_heads.holds(curve.start) or with_heads.holds(curve.end):
            return False
        taken = (*self.in_the_way, *self.labels)
        return self.canvas.encloses(label) and not any(map(label.overlaps, taken))


def _bounds(points: Sequence[complex]) -> Box:
    across = [point.real for point in points]
    down = [point.imag for point in points]
    return Box(min(across), min(down), max(across), max(down)).grown(1)


def _passed(boxes: Sequence[Box], bounds: Box, points: Sequence[complex]) -> int:
    """How many of the boxes a line runs through."""
    return sum(1 for box in boxes if box.overlaps(bounds) and any(map(box.holds, points)))
