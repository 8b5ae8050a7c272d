"""The tables of a campaign's archive, and where their rows name one another."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from django.db import models

from archives.models import Application
from campaigns.models import Entry, Picture, Seat
from characters.models import Character, Draw, HalfMade, HouseTables, Jotting, LedgerLine
from encounters.models import Clash, Consequence, Encounter, Hand, Round
from notes.models import Link, Note
from play.models import Attempt, Check, Proposal
from scenes.models import Absence, Appearance, GameSession, Illustration, Scene

M = TypeVar("M", bound=models.Model)

BATCH = 50


@dataclass(frozen=True)
class Table:
    model: type[models.Model]
    to_campaign: str = "campaign"
    omitted: tuple[str, ...] = ()

    def rows_of(self, campaign: int) -> models.QuerySet[Any]:
        return self.model._base_manager.filter(**{self.to_campaign: campaign})

    @cached_property
    def fields(self) -> list["models.Field[Any, Any]"]:
        left_out = ("id", "campaign", *self.omitted)
        return [each for each in self.model._meta.concrete_fields if each.name not in left_out]


# The names are the archive's, and those by which stored state says what an id is of.
TABLES = {
    "seat": Table(Seat, omitted=("user",)),
    "picture": Table(Picture, omitted=("jpeg",)),
    "character": Table(Character),
    "draw": Table(Draw, "character__campaign"),
    "ledger": Table(LedgerLine, "character__campaign"),
    "jotting": Table(Jotting, "character__campaign"),
    "half_made": Table(HalfMade, "seat__campaign"),
    "application": Table(Application, "seat__campaign"),
    "house_tables": Table(HouseTables),
    "note": Table(Note),
    "note_reader": Table(Note.readers.through, "note__campaign"),
    "link": Table(Link, "note__campaign"),
    "session": Table(GameSession),
    "absence": Table(Absence, "session__campaign"),
    "scene": Table(Scene),
    "illustration": Table(Illustration, "scene__campaign"),
    "appearance": Table(Appearance, "scene__campaign"),
    "encounter": Table(Encounter, "scene__campaign"),
    "round": Table(Round, "encounter__scene__campaign"),
    "hand": Table(Hand, "character__campaign"),
    "consequence": Table(Consequence, "victim__campaign"),
    "combat": Table(Clash, "encounter__scene__campaign"),
    "roll": Table(Check, "character__campaign"),
    "proposal": Table(Proposal, "target__campaign"),
    "attempt": Table(Attempt, "character__campaign"),
    "entry": Table(Entry, omitted=("changes", "undoable", "key")),
}
NAMES = {table.model: name for name, table in TABLES.items()}

# Each of these holds the id of a row in the table that the row's `kind` names.
BY_KIND = {(Note, "subject"), (Link, "target")}


def in_batches(rows: models.QuerySet[M]) -> Iterator[M]:
    """In the order of their ids, and never many in memory."""
    batch = list(rows.order_by("pk")[:BATCH])
    while batch:
        yield from batch
        batch = list(rows.filter(pk__gt=batch[-1].pk).order_by("pk")[:BATCH])
