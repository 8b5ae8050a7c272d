"""The tables of a campaign's archive, and where their rows name one another."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from django.db import models

from abilities.models import Reminder
from archives.models import Application, Vault, VaultFile
from campaigns.clock import Clock, TimeReport
from campaigns.models import LogEntry, Picture, Seat
from characters.models import Character, CharacterDraft, LedgerLine, RolledDice, SheetNote
from encounters.models import Encounter
from loot.models import Arrival, Holding, Loot
from maps.models import Pin
from notes.models import Link, Milestone, Note, NoteVersion
from people.models import Relation
from scenes.models import (
    Absence,
    Appearance,
    GameSession,
    Illustration,
    MaskPeriod,
    Scene,
    SceneTie,
)
from schedule.models import Reply
from showing.models import Receipt, SentScript, Slide
from whispers.models import Whisper

M = TypeVar("M", bound=models.Model)

BATCH = 50


@dataclass(frozen=True)
class ArchiveTable:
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
    "seat": ArchiveTable(Seat, omitted=("user", "is_founder")),
    "picture": ArchiveTable(Picture, omitted=("jpeg", "small", "full")),
    "character": ArchiveTable(Character),
    "draw": ArchiveTable(RolledDice, "character__campaign"),
    "ledger": ArchiveTable(LedgerLine, "character__campaign"),
    "jotting": ArchiveTable(SheetNote, "character__campaign"),
    "half_made": ArchiveTable(CharacterDraft, "seat__campaign"),
    "application": ArchiveTable(Application, "seat__campaign"),
    "note": ArchiveTable(Note),
    "note_reader": ArchiveTable(Note.readers.through, "note__campaign"),
    "note_version": ArchiveTable(NoteVersion, "note__campaign"),
    "milestone": ArchiveTable(Milestone),
    "link": ArchiveTable(Link, "note__campaign"),
    "vault": ArchiveTable(Vault),
    "vault_file": ArchiveTable(VaultFile, "vault__campaign"),
    "session": ArchiveTable(GameSession),
    "absence": ArchiveTable(Absence, "session__campaign"),
    "reply": ArchiveTable(Reply, "session__campaign"),
    "scene": ArchiveTable(Scene),
    "illustration": ArchiveTable(Illustration, "scene__campaign"),
    "scene_tie": ArchiveTable(SceneTie, "scene__campaign"),
    "pin": ArchiveTable(Pin, "map__campaign"),
    "relation": ArchiveTable(Relation),
    "loot": ArchiveTable(Loot),
    "holding": ArchiveTable(Holding),
    "arrival": ArchiveTable(Arrival, "character__campaign"),
    "appearance": ArchiveTable(Appearance, "scene__campaign"),
    "mask_period": ArchiveTable(MaskPeriod),
    "encounter": ArchiveTable(Encounter, "scene__campaign"),
    "clock": ArchiveTable(Clock),
    "time_report": ArchiveTable(TimeReport),
    "reminder": ArchiveTable(Reminder, "appearance__scene__campaign"),
    "whisper": ArchiveTable(Whisper),
    "receipt": ArchiveTable(Receipt),
    "slide": ArchiveTable(Slide),
    "sent_script": ArchiveTable(SentScript, "scene__campaign"),
    "entry": ArchiveTable(LogEntry, omitted=("changes", "undoable", "key")),
}
NAMES = {table.model: name for name, table in TABLES.items()}

# Each of these holds the id of a row in the table that the row's `kind` names.
BY_KIND = {(Note, "subject"), (Link, "target")}


def add_tables(tables: Mapping[str, ArchiveTable]) -> None:
    """A game's own."""
    for name, table in tables.items():
        assert TABLES.setdefault(name, table) is table, f"Two archive tables are called {name}."
        NAMES[table.model] = name


def in_batches(rows: models.QuerySet[M]) -> Iterator[M]:
    """In the order of their ids, and never many in memory."""
    batch = list(rows.order_by("pk")[:BATCH])
    while batch:
        yield from batch
        batch = list(rows.filter(pk__gt=batch[-1].pk).order_by("pk")[:BATCH])
