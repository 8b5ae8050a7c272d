"""Reading a campaign's archive. It comes in whole, as a new campaign, or not at all."""

import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, models, transaction

from accounts.models import User
from archives import file_types, pg_analyze, renumbering, seating, validation
from archives.exporting import FORMAT, MANIFEST, MINOR, UNPAIRED_AT, Manifest
from archives.tables import TABLES
from campaigns import images
from campaigns.models import MAX_ROWS, MAX_SEATS, Campaign, Role, Seat
from characters.models import Character
from notes import fill_spellings
from notes.models import Link, Note
from rules.errors import RuleError
from scenes import fill_mask_periods
from scenes.models import Appearance, MaskPeriod, Scene

MAX_MEGABYTES = 200  # unpacked
MAX_TOTAL_ROWS = 1_000_000
MAX_MEMBERS = 100_000
MAX_LINE = 4 * 2**20
BATCH_BYTES = 2**18
NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")  # which PostgreSQL cannot store

Progress = Callable[[float], object]
DAMAGE = (
    BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, msgspec.MsgspecError,
    ValidationError, ValueError, LookupError, TypeError, AttributeError, AssertionError,
    ArithmeticError, IntegrityError, DataError,
)  # fmt: skip


@contextmanager
def reading(what: str, where: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        cause = " ".join(error.messages) if isinstance(error, ValidationError) else str(error)
        if isinstance(error, KeyError) and " " not in str(error.args[0]):
            cause = f"“{error.args[0]}” is missing"
        raise RuleError(
            f"That {what} is damaged, in {where}: {cause[:200].rstrip('.')}.", "file"
        ) from error


def check_format(data: bytes, what: str, newest: int) -> None:
    class Versioned(msgspec.Struct):
        format: int

    if (found := msgspec.json.decode(data, type=Versioned).format) > newest:
        raise RuleError(
            f"That {what} is in format {found}, from a newer Countup. "
            f"This one reads up to {newest}.",
            "file",
        )


class _Archive(ZipFile):
    """Unzipped and zipped again, it has all its members inside one folder."""

    @cached_property
    def folder(self) -> str | None:
        paths = (name for name in self.namelist() if name.rpartition("/")[2] == MANIFEST)
        return min((path.removesuffix(MANIFEST) for path in paths), key=len, default=None)

    def member(self, name: str) -> IO[bytes]:
        try:
            return self.open(f"{self.folder}{name}")
        except KeyError:
            raise KeyError(name) from None


def import_campaign(
    user: User, source: IO[bytes], progress: Progress = lambda done: None, new_seat: bool = False
) -> Campaign:
    """The importer gets the founder's seat, or else a `new_seat`. All others are unclaimed."""
    try:
        archive = _Archive(source)
    except (BadZipFile, OSError, ValueError, NotImplementedError):
        known = file_types.misplaced(source).replace(file_types.CAMPAIGN, "")
        raise RuleError(
            known or "That file is not a campaign’s archive, or it has been cut short.", "file"
        ) from None
    with archive, reading("archive", "how its rows fit together"), transaction.atomic():
        manifest = _manifest(archive)
        campaign = Campaign(
            name=manifest.name,
            game=manifest.game,
            revision=manifest.revision,
            foe_health=manifest.foe_health,
            inviting=manifest.inviting,
        )
        with reading("archive", MANIFEST):
            campaign.full_clean()
        campaign.save()
        _Loader(archive, campaign, manifest, progress).load()
        pg_analyze.refresh_statistics()
        if manifest.minor < MINOR:
            fill_mask_periods.fill(campaign, Appearance, MaskPeriod)
            fill_spellings.fill(campaign, Note, Link)
        seats = Seat.everything.filter(campaign=campaign).order_by("pk")
        seats.filter(role=Role.SCREEN).update(deleted_at=UNPAIRED_AT)
        old_founder = seats[manifest.founder - 1]
        seats.filter(pk=old_founder.pk).update(role=Role.GM, deleted_at=None)
        _check_limits(campaign)
        if new_seat:
            founder = seating.add_founder(campaign, user)
        else:
            founder = seating.make_founder(old_founder, user)
        validation.try_campaign(founder)
        return campaign


def _manifest(archive: _Archive) -> Manifest:
    """A member cannot unpack to more than it says it does."""
    members = archive.infolist()
    if (
        len(members) > MAX_MEMBERS
        or sum(each.file_size for each in members) > MAX_MEGABYTES * 2**20
    ):
        raise RuleError(f"That archive is over the limit of {MAX_MEGABYTES} MB, unpacked.", "file")
    if archive.folder is None:
        inner = any(each.filename.endswith(".zip") for each in members)
        hint = (
            "Unzip it, and import the zip inside."
            if inner
            else "Use Export the campaign, on the Table page."
        )
        raise RuleError(f"That is not a campaign’s archive: it has no {MANIFEST}. {hint}", "file")
    with reading("archive", MANIFEST):
        if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in members):
            raise ValueError("only Deflate compression is read")
        with archive.member(MANIFEST) as member:
            data = member.read(MAX_LINE).removeprefix(BOM_UTF8)
        check_format(data, "archive", FORMAT)
        manifest = msgspec.json.decode(data, type=Manifest)
        if (
            NUL.search(data)
            or manifest.rows.keys() - TABLES.keys()
            or min(manifest.rows.values()) < 1
            or "seat" not in manifest.rows
        ):
            raise ValueError("its list of tables is wrong")
        if not 1 <= manifest.founder <= manifest.rows["seat"]:
            raise ValueError(f"there is no seat {manifest.founder}")
    if sum(manifest.rows.values()) > MAX_TOTAL_ROWS:
        raise RuleError(f"That archive is over the limit of {MAX_TOTAL_ROWS:,} rows.", "file")
    return manifest


def _reserve(model: type[models.Model], number: int) -> Sequence[int]:
    """Ids for so many new rows, in rising order, so that rows can name later ones."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)",
                [table, number],
            )
            return sorted(pk for (pk,) in cursor.fetchall())
        cursor.execute("SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = %s", [table])
        last = cursor.fetchone()[0]  # and the transaction holds the write lock
        return range(last + 1, last + 1 + number)


class _Loader:
    def __init__(
        self, archive: _Archive, campaign: Campaign, manifest: Manifest, progress: Progress
    ) -> None:
        self.archive = archive
        self.campaign = campaign
        self.progress = progress
        self.ids = {name: _reserve(TABLES[name].model, n) for name, n in manifest.rows.items()}
        self.done = 0
        self.total = sum(manifest.rows.values())

    def renumber(self, table: str, number: int) -> int:
        """Inside stored state, 0 stands for nobody."""
        if not 0 <= number <= len(self.ids.get(table, ())):
            raise ValueError(f"there is no {table[:40]} {number}")
        return number and self.ids[table][number - 1]

    def load(self) -> None:
        for name in self.ids:
            batch = []
            size = 0
            model = TABLES[name].model
            for row, length in self._rows(name):
                batch.append(row)
                self.done = self.done + 1
                size = size + length
                if size > BATCH_BYTES:
                    model._base_manager.bulk_create(batch)
                    self.progress(self.done / self.total)
                    batch = []
                    size = 0
            model._base_manager.bulk_create(batch)
            self.progress(self.done / self.total)

    def _rows(self, name: str) -> Iterator[tuple[Any, int]]:
        path = f"tables/{name}.jsonl"
        table = TABLES[name]
        own = {"campaign": self.campaign} if table.to_campaign == "campaign" else {}
        with reading("archive", path), self.archive.member(path) as member:
            lines = iter(partial(member.readline, MAX_LINE), b"")
            for number, pk in enumerate(self.ids[name], 1):
                with reading("archive", f"line {number} of {path}"):
                    line = next(lines, b"").removeprefix(BOM_UTF8)
                    if not line or NUL.search(line):
                        raise ValueError(
                            "it has a NUL character" if line else "the line is missing"
                        )
                    values = renumbering.loaded(table, line, self.renumber)
                    if name == "picture":
                        values["jpeg"] = self._picture(number)
                yield table.model(pk=pk, **own, **values), len(line) + len(values.get("jpeg", b""))
            if any(map(bytes.strip, lines)):
                raise ValueError(f"it has more lines than {MANIFEST} says")

    def _picture(self, number: int) -> bytes:
        with self.archive.member(f"pictures/{number}.jpg") as member:
            data = member.read(images.MAX_MEGABYTES * 2**20 + 1)
        try:
            return images.vetted(data)
        except RuleError as error:
            raise ValueError(f"pictures/{number}.jpg: {error}") from None


def _check_limits(campaign: Campaign) -> None:
    limits = (
        ("seats", Seat.objects.filter(campaign=campaign), MAX_SEATS),
        ("characters", Character.objects.filter(campaign=campaign), MAX_ROWS),
        ("scenes", Scene.objects.filter(campaign=campaign), MAX_ROWS),
        ("notes", Note.objects.filter(campaign=campaign, subject=None), MAX_ROWS),
    )
    for what, rows, most in limits:
        if rows.count() > most:
            raise RuleError(f"That archive is over the limit of {most:,} {what}.", "file")
