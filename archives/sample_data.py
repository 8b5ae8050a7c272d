"""What a sample's TOML files hold. Pages, people and scenes are named by their titles."""

import tomllib
from importlib.resources import files
from typing import Any

import msgspec

from campaigns.models import Backdrop
from notes.models import PageKind, ThreadStatus
from notes.stored import Property
from rules.calendar import Month
from scenes.models import SceneKind

Day = tuple[int, str, int]  # of the month, the month and the year


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Pin(Entry, frozen=True):
    at: tuple[float, float]  # shares of the map's width and height
    to: str = ""
    label: str = ""
    secret: bool = False


class Page(Entry, frozen=True):
    """It comes after the page that it lies inside."""

    title: str
    text: str
    tags: tuple[str, ...] = ()
    shared: bool = False
    kind: PageKind = PageKind.NOTE
    inside: str = ""
    subtitle: str = ""
    icon: str = ""
    emblem: str = ""
    backdrop: Backdrop | None = None
    aliases: tuple[str, ...] = ()
    properties: tuple[Property, ...] = ()
    status: ThreadStatus = ThreadStatus.OPEN
    date: Day | None = None
    map: str = ""
    pins: tuple[Pin, ...] = ()
    party: tuple[float, float] | None = None


class Person(Entry, frozen=True):
    emblem: str = ""
    role: str = ""
    wants: str = ""
    public: str = ""


class Setting(Entry, frozen=True):
    kind: SceneKind
    place: str
    backdrop: Backdrop | None = None
    ties: tuple[str, ...] = ()


class Loot(Entry, frozen=True):
    at: str  # a scene or a place
    goods: dict[str, Any]  # as the game stores them
    name: str = ""
    amount: str = "1"
    text: str = ""
    page: str = ""
    given_to: str = ""
    stashed: bool = False


class World(Entry, frozen=True):
    backdrop: Backdrop
    months: tuple[Month, ...]
    year: int
    pictures: tuple[str, ...]
    known_relations: tuple[tuple[str, str, str], ...]
    secret_relations: tuple[tuple[str, str, str], ...]
    people: dict[str, Person]
    settings: dict[str, Setting]
    loot: tuple[Loot, ...]


def read(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(name).read_text("utf-8"))
