"""The log stores ids and numbers. Each viewer gets them worded for herself."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any, ClassVar

import msgspec
from django.db.models import QuerySet

from campaigns.folding import Query
from campaigns.models import Campaign, Entry, FoeHealth, Row
from campaigns.prepared import prepared
from rules.wording import set_apart

UNSEEN = "Someone unseen"
GM_LINES, TABLE_LINES = 12, 5  # beside the game

SeatId = Annotated[int, msgspec.Meta(extra={"table": "seat"})]
SceneId = Annotated[int, msgspec.Meta(extra={"table": "scene"})]
SessionId = Annotated[int, msgspec.Meta(extra={"table": "session"})]
EntryId = Annotated[int, msgspec.Meta(extra={"table": "entry"})]

kinds: dict[str, type["Record"]] = {}

# Higher apps say how to name their rows: kind -> (campaign id -> (id, name) pairs).
namers: dict[str, Callable[[int], Iterable[tuple[int, str]]]] = {}


def namer(model: type[Row], field: str) -> Callable[[int], list[tuple[int, str]]]:
    rows = model.everything.order_by().values_list("pk", field)
    return prepared(lambda campaign_id: rows.filter(**{model.campaign_lookup: campaign_id}))


def _names(campaign_id: int, kind: str) -> dict[int, str]:
    return dict(namers[kind](campaign_id))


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
        names = self.campaign.once(("names", kind), _names, self.campaign.pk, kind)
        return set_apart(str(names.get(row or 0, "someone")))

    def mask(self, character: int | None) -> Mask | None:
        if self.is_gm:
            return None
        at = self.campaign.revision if self.at is None else self.at
        for masker in maskers:
            for mask in self.campaign.once(masker, masker, self.campaign).get(character or 0, ()):
                if mask.start <= at and (mask.end is None or at < mask.end):
                    return mask
        return None

    def as_of(self, entry: Entry) -> "Reader":
        return Reader(self.campaign, self.is_gm, entry.revision)

    def sees(self, character: int | None) -> bool:
        mask = self.mask(character)
        return not (mask and mask.hidden)

    @property
    def sees_numbers(self) -> bool:
        """Whether it may know a GMC's thresholds exactly."""
        return self.is_gm or self.campaign.foe_health == FoeHealth.NUMBERS

    def character(self, row: int | None) -> str:
        mask = self.mask(row)
        return set_apart(mask.name) if mask else self.name("character", row)

    def scene(self, row: int) -> str:
        return f"“{self.name('scene', row)}”"

    def entry(self, row: int) -> str:
        return worded(self.campaign.entries.get(pk=row), self).text


class Topic(StrEnum):
    """What the Log page files an event under. The values stand in its address."""

    ENCOUNTERS = "encounters"
    ROLLS = "play"
    SCENES = "scenes"
    SHEETS = "characters"
    SEATS = "campaigns"
    TRANSFERS = "archives"


class Record(msgspec.Struct, frozen=True):
    """One kind of log entry. The database stores its `kind`, so that never changes."""

    kind: ClassVar[str]
    topic: ClassVar[Topic | None] = None
    notable: ClassVar[bool] = False

    def __init_subclass__(cls, **options: Any) -> None:
        if "kind" not in vars(cls):
            message = f"Give {cls.__name__} a `kind`, so that its name is not what is stored."
            warnings.warn(message, DeprecationWarning, stacklevel=2)
            cls.kind = cls.__name__
        assert cls.kind not in kinds, f"Two kinds of log entry are called {cls.kind}."
        kinds[cls.kind] = cls

    def words(self, reader: Reader) -> Words | str:
        raise NotImplementedError

    def highlights(self, reader: Reader) -> Iterable[str]:
        """What of it is worth telling in a recap."""
        return [_as_words(self.words(reader)).text] if self.notable else []


@dataclass(frozen=True)
class Line:
    id: int
    at: datetime
    by: str
    words: Words
    secret: bool
    undone: bool
    undoable: bool


def record_of(entry: Entry) -> Record:
    return msgspec.convert(entry.data, kinds[entry.kind], str_keys=True)


def _as_words(words: Words | str) -> Words:
    return Words(words) if isinstance(words, str) else words


def worded(entry: Entry, reader: Reader) -> Words:
    return _as_words(record_of(entry).words(reader.as_of(entry)))


@dataclass(frozen=True)
class Period:
    """A stretch of revisions, such as a game session."""

    name: str
    start: int
    end: int | None


# The app that knows of them adds the periods.
periods: list[Callable[[Campaign], Iterable[Period]]] = []


@dataclass(frozen=True)
class Sieve:
    query: Query = field(default=Query(""))
    topic: str = ""
    period: Period | None = None


def _readable(campaign_id: int, is_gm: bool) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign=campaign_id).defer("changes").order_by("-pk")
    return entries if is_gm else entries.filter(secret=False)


@prepared
def _newest(campaign_id: int, is_gm: bool) -> QuerySet[Entry]:
    return _readable(campaign_id, is_gm)[: GM_LINES if is_gm else TABLE_LINES]


def _line(entry: Entry, reader: Reader) -> Line:
    return Line(
        entry.pk,
        entry.created_at,
        reader.name("seat", entry.seat_id) if entry.seat_id else "",
        worded(entry, reader),
        entry.secret,
        undone=entry.undone is not None,
        undoable=entry.undoable and reader.is_gm,
    )


def lately(reader: Reader) -> list[Line]:
    """The newest entries that the reader may see."""
    return reader.campaign.once(
        ("log", reader.is_gm),
        lambda: [_line(entry, reader) for entry in _newest(reader.campaign.pk, reader.is_gm)],
    )


def sift(
    reader: Reader, sieve: Sieve, number: int, before: int | None = None, depth: int = 5000
) -> tuple[list[Line], int | None]:
    """Also gives the entry to go on from, if there may be more.

    Words are matched as this reader is told them, so that a search can turn up no secret. That
    takes wording each entry, so no more than `depth` are looked at.
    """
    entries, depth = _readable(reader.campaign.pk, reader.is_gm), depth if sieve.query else number
    if before:
        entries = entries.filter(pk__lt=before)
    if sieve.topic:
        own = [name for name, kind in kinds.items() if kind.topic == sieve.topic]
        entries = entries.filter(kind__in=own)
    if sieve.period:
        end = sieve.period.end or reader.campaign.revision
        entries = entries.filter(revision__range=(sieve.period.start, end))
    found: list[Line] = []
    last = None
    for seen, entry in enumerate(entries[: depth + 1].iterator(200)):
        if len(found) == number or seen == depth:
            return found, last
        line, last = _line(entry, reader), entry.pk
        if not sieve.query or sieve.query.matches(line.words.text, *line.words.details):
            found.append(line)
    return found, None
