"""The log stores ids and numbers. Each viewer gets them worded for herself."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar

import msgspec
from django.db.models import QuerySet

from campaigns.models import Campaign, Entry, Row

kinds: dict[str, type["Record"]] = {}

# Higher apps say how to name their rows: kind -> (campaign -> (id, name) pairs).
namers: dict[str, Callable[[Campaign], Iterable[tuple[int, str]]]] = {}


def namer(model: type[Row], field: str) -> Callable[[Campaign], Iterable[tuple[int, str]]]:
    rows = model.everything.values_list("pk", field)
    return lambda campaign: rows.filter(**{model.campaign_lookup: campaign})


@dataclass(frozen=True)
class Words:
    text: str
    details: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reader:
    campaign: Campaign
    is_gm: bool

    def name(self, kind: str, row: int | None) -> str:
        names = self.campaign.once(("names", kind), lambda: dict(namers[kind](self.campaign)))
        return names.get(row or 0, "someone")

    def character(self, row: int | None) -> str:
        return self.name("character", row)

    def scene(self, row: int) -> str:
        return f"“{self.name('scene', row)}”"

    def entry(self, row: int) -> str:
        return worded(self.campaign.entries.get(pk=row), self).text


class Record(msgspec.Struct, frozen=True):
    """One kind of log entry. Its class name is what the database stores, so never rename one."""

    kind: ClassVar[str]

    def __init_subclass__(cls, **options: Any) -> None:
        cls.kind = cls.__name__
        assert cls.kind not in kinds, f"Two kinds of log entry are called {cls.kind}."
        kinds[cls.kind] = cls

    def words(self, reader: Reader) -> Words | str:
        raise NotImplementedError


@dataclass(frozen=True)
class Line:
    id: int
    at: datetime
    by: str
    words: Words
    secret: bool
    undone: bool
    undoable: bool


def worded(entry: Entry, reader: Reader) -> Words:
    words = msgspec.convert(entry.data, kinds[entry.kind], str_keys=True).words(reader)
    return Words(words) if isinstance(words, str) else words


def lines(reader: Reader, number: int, before: int | None = None) -> list[Line]:
    """The newest entries that the reader may see."""
    entries: QuerySet[Entry] = reader.campaign.entries.select_related("seat").defer("changes")
    if not reader.is_gm:
        entries = entries.filter(secret=False)
    if before:
        entries = entries.filter(pk__lt=before)
    return reader.campaign.once(
        ("log", reader.is_gm, number, before),
        lambda: [
            Line(
                entry.pk,
                entry.created_at,
                entry.seat.name if entry.seat else "",
                worded(entry, reader),
                entry.secret,
                undone=entry.undone is not None,
                undoable=entry.undoable and reader.is_gm,
            )
            for entry in entries.order_by("-pk")[:number]
        ],
    )
