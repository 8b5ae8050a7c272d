"""Every page and action, in a usual campaign and in one ten times its size.

Each has a server and a database of its own. Both are sent the same request by turns, which is
rolled back each time until the last.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from django.conf import settings
from django.db import connection

from benchmarks.figures import Figure, ms
from benchmarks.servers import serving
from campaigns import randomness
from campaigns.models import Game
from tests.growth import world_tour
from tests.growth.tour_requests import TourRequest
from tests.growth.tours import TOURS
from tests.rules.rollers import LoadedDice
from tests.server import Server
from tests.visitor import Visitor

TIMES = 10
LIMIT = 2
LINEAR_LIMIT = TIMES
QUICK_STOPS = 50
WORST = 3  # how many of the worst are named

Tour = Callable[[float], Iterator[TourRequest]]


@dataclass
class Side:
    server: Server
    tour: Iterator[TourRequest]
    dice: Any = field(default_factory=LoadedDice)

    def next_stop(self) -> TourRequest | None:
        """A tour looks up rows as it goes, in its own database."""
        connection.close()
        connection.settings_dict["NAME"] = self.server.data_dir / "countup.sqlite3"
        randomness.dice = self.dice
        return next(self.tour, None)

    def send(self, request: TourRequest, keep: bool) -> tuple[float, int]:
        visitor = Visitor(self.server)
        if session := request.person.client.cookies.get(settings.SESSION_COOKIE_NAME):
            visitor.cookies[session.key] = session.value
        headers = request.headers | {"X-Probe": "keep" if keep else "undo"}
        began = time.perf_counter()
        response = visitor.send(request.method, request.path, request.body, **headers)
        took = time.perf_counter() - began
        request.check(response.status, response.text)
        return took, int(response.headers["X-Queries"])


@dataclass(frozen=True)
class Result:
    request: TourRequest
    usual: float
    large: float
    same_queries: bool

    @property
    def ratio(self) -> float:
        return self.large / self.usual

    def __str__(self) -> str:
        return f"{self.ratio:.2f}×: {ms(self.usual)}, {ms(self.large)}"


def _compare(sides: list[Side], requests: list[TourRequest], runs: int) -> Result:
    """One that looks over the limit gets three times the runs: the machine may have paused."""
    pairs = list(zip(sides, requests, strict=True))
    limit = LINEAR_LIMIT if requests[0].is_linear else LIMIT
    sent: list[list[tuple[float, int]]] = []

    def result() -> Result:
        usual, large = (median(each[side][0] for each in sent) for side in (0, 1))
        return Result(requests[0], usual, large, sent[0][0][1] == sent[0][1][1])

    began = time.monotonic()
    while len(sent) < runs and (len(sent) < 3 or time.monotonic() - began < 2):
        sent.append([side.send(request, keep=False) for side, request in pairs])
    if result().ratio > limit:
        sent += [
            [side.send(request, keep=False) for side, request in pairs]
            for _ in range(2 * len(sent))
        ]
    if requests[0].method != "GET":
        for side, request in pairs:
            side.send(request, keep=True)
    return result()


def _results(tour: Tour, quick: bool) -> Iterator[Result]:
    key = os.environ["COUNTUP_SECRET_KEY"]
    with serving(COUNTUP_SECRET_KEY=key) as usual, serving(COUNTUP_SECRET_KEY=key) as large:
        sides = [Side(usual, tour(1)), Side(large, tour(TIMES))]
        for _ in range(QUICK_STOPS if quick else sys.maxsize):
            if not (requests := list(filter(None, [side.next_stop() for side in sides]))):
                break
            yield _compare(sides, requests, 1 if quick else 7)
        connection.close()


def measure(quick: bool) -> Iterator[Figure]:
    tours: dict[str, Tour] = {"The world, maps and the API": world_tour.tour}
    tours |= {game.label: TOURS[game] for game in ([Game.SIXTEN] if quick else Game)}
    for name, tour in tours.items():
        results = sorted(_results(tour, quick), key=lambda each: -each.ratio)
        level = [each for each in results if not each.request.is_linear]
        linear = [each for each in results if each.request.is_linear]
        more = [each for each in level if not each.same_queries]
        middle = f"{median(each.ratio for each in level):.2f}× at the median"
        yield Figure(f"{name} at 10×: {len(level)} requests", middle)
        yield Figure("  with another number of queries", str(len(more)), "none", not more)
        yield from (Figure(f"    {each.request}", "") for each in more)
        for group, limit, goal in (
            (level, LIMIT, "at most 2×"),
            (linear, LINEAR_LIMIT, "linear: 10×"),
        ):
            for place, each in enumerate(group):
                if place < WORST or each.ratio > limit:
                    yield Figure(f"  {each.request}", str(each), goal, each.ratio <= limit)
