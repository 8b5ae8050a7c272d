"""The log stores ids and numbers. Each viewer gets them worded for herself."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Any, ClassVar

import msgspec
from django.db.models import QuerySet

from campaigns.models import Campaign, Entry, FoeHealth, Row

UNSEEN = "Someone unseen"

kinds: dict[str, type["Record"]] = {}

# Higher apps say how to name their rows: kind -> (campaign -> (id, name) pairs).
namers: dict[str, Callable[[Campaign], Iterable[tuple[int, str]]]] = {}


def namer(model: type[Row], field: str) -> Callable[[Campaign], Iterable[tuple[int, str]]]:
    rows = model.everything.values_list("pk", field)
    return lambda campaign: rows.filter(**{model.campaign_lookup: campaign})


@dataclass(frozen=True)
class Mask:
    """How a character appears to the table, from one revision until another."""

    start: int
    end: int | None
    alias: str
    hidden: bool

    @property
    def name(self) -> str:
        return UNSEEN if self.hidden else self.alias


# The app that knows of them adds the masks: campaign -> character -> hers.
maskers: list[Callable[[Campaign], dict[int, list[Mask]]]] = []


@dataclass(frozen=True)
class Words:
    text: str
    details: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reader:
    """The GM, or the table. What it is told of a character depends on when: `at`, or else now."""

    campaign: Campaign
    is_gm: bool
    at: int | None = None

    def name(self, kind: str, row: int | None) -> str:
        names = self.campaign.once(("names", kind), lambda: dict(namers[kind](self.campaign)))
        return names.get(row or 0, "someone")

    def mask(self, character: int | None) -> Mask | None:
        if self.is_gm:
            return None
        at = self.campaign.revision if self.at is None else self.at
        for masker in maskers:
            for mask in self.campaign.once(masker, partial(masker, self.campaign)).get(
                character or 0, ()
            ):
                if mask.start <= at and (mask.end is None or at < mask.end):
                    return mask
        return None

    def sees(self, character: int | None) -> bool:
        mask = self.mask(character)
        return not (mask and mask.hidden)

    @property
    def sees_numbers(self) -> bool:
        """Whether it may know a GMC's thresholds exactly."""
        return self.is_gm or self.campaign.foe_health == FoeHealth.NUMBERS

    def character(self, row: int | None) -> str:
        mask = self.mask(row)
        return mask.name if mask else self.name("character", row)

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
    words = msgspec.convert(entry.data, kinds[entry.kind], str_keys=True).words(
        replace(reader, at=entry.revision)
    )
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
