"""Opening a campaign's archive, and naming the place where a file is damaged."""

import os
import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError

from archives import file_types
from archives.exporting import FORMAT, MANIFEST, MAX_MEGABYTES, Manifest, unpacks_too_far
from archives.tables import TABLES
from rules.errors import RuleError

MAX_TOTAL_ROWS = 1_000_000  # unless it has the bytes for more
LEAST_ROW_BYTES = 20  # on average, in any archive that Countup writes
MAX_MEMBERS = 100_000
MAX_LINE = 4 * 2**20
NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")  # which PostgreSQL cannot store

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


class Archive(ZipFile):
    """Unzipped and zipped again, it has all its members inside one folder."""

    def __init__(self, source: IO[bytes]) -> None:
        super().__init__(source)
        self.size = source.seek(0, os.SEEK_END)

    @cached_property
    def folder(self) -> str | None:
        paths = (name for name in self.namelist() if name.rpartition("/")[2] == MANIFEST)
        return min((path.removesuffix(MANIFEST) for path in paths), key=len, default=None)

    def has(self, name: str) -> bool:
        return f"{self.folder}{name}" in self.NameToInfo

    def member(self, name: str) -> IO[bytes]:
        try:
            return self.open(f"{self.folder}{name}")
        except KeyError:
            raise KeyError(name) from None


def opened(source: IO[bytes]) -> Archive:
    try:
        return Archive(source)
    except (BadZipFile, OSError, ValueError, NotImplementedError):
        known = file_types.misplaced(source).replace(file_types.CAMPAIGN, "")
        raise RuleError(
            known or "That file is not a campaign’s archive, or it has been cut short.", "file"
        ) from None


def manifest_of(archive: Archive) -> Manifest:
    """A member cannot unpack to more than it says it does."""
    members = archive.infolist()
    if len(members) > MAX_MEMBERS:
        raise RuleError(f"That archive is over the limit of {MAX_MEMBERS:,} files.", "file")
    if unpacks_too_far(members, archive.size):
        raise RuleError(
            f"That archive is over the limit of {MAX_MEGABYTES} MB, unpacked, for so small a file.",
            "file",
        )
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
    room = sum(each.file_size for each in members) // LEAST_ROW_BYTES
    if sum(manifest.rows.values()) > max(MAX_TOTAL_ROWS, room):
        raise RuleError(
            f"That archive is over the limit of {MAX_TOTAL_ROWS:,} rows, for so small a file.",
            "file",
        )
    return manifest
