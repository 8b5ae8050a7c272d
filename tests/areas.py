"""What the whole-site tests need to know of an area's routes, which its own `area.py` says."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from math import ceil
from pathlib import Path


@dataclass(frozen=True)
class Area:
    """Routes are named in strings, with spaces between."""

    # Who gets in besides the GMs: the TV too; any player; Ana, who plays Ash; nobody.
    everyone: str = ""
    players: str = ""
    owner: str = ""
    gm: str = ""
    no_pages: str = ""  # a GET of these gives a file, JSON or a fragment
    linear: str = ""  # these read the whole campaign by their nature
    pages: int = 0  # how many pages the GM can open, plus how many Ana can
    subjects: str = ""  # the routes whose pages axe audits
    knows_no_game: bool = False  # so junk in its fields is tried in one game only
    rows: Callable = lambda table, rows: {}  # a row for each new kind of id in an address
    # The requests of a tour, while `scene` is open. It first adds rows in step with `size`.
    tour: Callable = lambda table, size, scene, ash, villain: ()


@cache
def areas():
    found = sorted(Path(__file__).parent.glob("*/area.py"))
    return [import_module(f"tests.{path.parent.name}.area").AREA for path in found]


def named(field):
    return " ".join(getattr(area, field) for area in areas())


def routes_that_know_no_game():
    alike = (area for area in areas() if area.knows_no_game)
    return " ".join(f"{it.everyone} {it.players} {it.owner} {it.gm}" for it in alike).split()


def with_rows(table, rows):
    for area in areas():
        rows |= area.rows(table, rows)
    return rows


def tours(table, size, scene, ash, villain):
    for area in areas():
        yield from area.tour(table, ceil(size), scene, ash, villain)
