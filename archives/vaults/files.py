"""The files of a vault, from a zip, a folder or an upload, under tidy paths.

A path is only ever a name. Nothing is written to it, and no symbolic link is followed.
"""

import os
import re
import stat
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

import msgspec

from archives.vaults.kinds import kind_named
from archives.vaults.report import Remark
from campaigns.models import MAX_ROWS
from rules.errors import RuleError

MAX_MEGABYTES = 500  # of the notes and pictures, unpacked
MAX_FILES = 100_000  # of any kind, hidden ones too
LONGEST_PATH = 2000
LONGEST_CONTENTS = 20 * 2**20  # bytes, of a bundle's list
TOO_LARGE = f"That vault is over the limit of {MAX_MEGABYTES} MB, unpacked."
TOO_MANY_NOTES = f"That vault is over the limit of {MAX_ROWS:,} notes. Import a part of it."

LOOSE = "Single files"  # the name of an upload that is no zip or folder

NOTE_SUFFIXES = (".md", ".markdown")
PICTURE_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".avif"),
    *(".heic", ".heif", ".hif", ".tif", ".tiff"),
)
LITTER = ("__macosx", "thumbs.db", "desktop.ini")  # which the system has put there
UTF8_NAME = 0x800  # a flag of a zip's member
ENCRYPTED = 0x1
UNICODE_PATH = 0x7075  # an extra field of one
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True)
class File:
    path: str
    size: int
    read: Callable[[], bytes]
    fault: str = ""  # why it cannot be read

    @property
    def is_note(self) -> bool:
        return self.path.lower().endswith(NOTE_SUFFIXES)

    @property
    def is_picture(self) -> bool:
        return self.path.lower().endswith(PICTURE_SUFFIXES)


@dataclass(frozen=True)
class Listing:
    name: str
    files: list[File]  # its notes and pictures
    others: list[str]
    unread: list[Remark]


def in_zip(file: IO[bytes], name: str) -> list[File]:
    try:
        archive = ZipFile(file)
    except (BadZipFile, ValueError, NotImplementedError):
        raise RuleError(f"{name} is not a zip, or is damaged or cut short.") from None
    return [_member(archive, each) for each in archive.infolist()[: MAX_FILES + 1]]


def _member(archive: ZipFile, member: ZipInfo) -> File:
    def read() -> bytes:
        with archive.open(member) as opened:
            return opened.read(member.file_size)  # which unpacks no more than it has declared

    fault = ""
    if stat.S_ISLNK(member.external_attr >> 16):
        fault = "It is a symbolic link, which is never followed."
    elif member.flag_bits & ENCRYPTED:
        fault = "It is locked with a password. Make the zip again without one."
    return File(_name_of(member), member.file_size, read, fault)


def _name_of(member: ZipInfo) -> str:
    """A Mac writes UTF-8 without saying so. Windows writes a DOS code page."""
    if member.flag_bits & UTF8_NAME:
        return member.filename
    with suppress(UnicodeError):
        return (_unicode_path(member.extra) or member.filename.encode("cp437")).decode()
    return member.filename


def _unicode_path(extra: bytes) -> bytes:
    """Python reads this field itself only from 3.12."""
    while len(extra) >= 4:
        end = 4 + int.from_bytes(extra[2:4], "little")
        if int.from_bytes(extra[:2], "little") == UNICODE_PATH:
            return extra[9:end]
        extra = extra[end:]
    return b""


def in_folder(folder: Path) -> Iterator[File]:
    """Their paths start with the folder's own name, as a browser's do."""
    pending = [(folder, folder.resolve().name.lstrip(".") or "Vault")]
    while pending:
        place, prefix = pending.pop()
        try:
            with os.scandir(place) as scan:
                entries = [(each, each.stat(follow_symlinks=False)) for each in scan]
        except OSError as error:
            yield File(prefix, 0, bytes, f"{error.strerror}.")
            continue
        for entry, status in entries:
            path = f"{prefix}/{entry.name}"
            if stat.S_ISREG(status.st_mode):
                yield File(path, status.st_size, Path(entry).read_bytes)
            elif not stat.S_ISDIR(status.st_mode):
                yield File(
                    path, 0, bytes, "It is a symbolic link or a device, which is never read."
                )
            elif not is_hidden(entry.name):
                pending.append((Path(entry), path))


def in_bundle(bundle: IO[bytes], contents: bytes) -> Iterator[File]:
    """The page sends a folder as one file, since Django takes only a hundred.

    `contents` lists each path with its size, in the order in which they follow one another.
    """
    garbled = RuleError("The folder did not arrive whole. Choose it again.")
    try:
        sizes = msgspec.json.decode(contents, type=list[tuple[str, int]])
    except (msgspec.DecodeError, UnicodeError):
        raise garbled from None
    if any(size < 0 for _, size in sizes):
        raise garbled
    if sum(size for _, size in sizes) != bundle.seek(0, os.SEEK_END):
        raise garbled
    start = 0
    for path, size in sizes:
        yield File(path, size, partial(read_part, bundle, start, size))
        start += size


def read_part(file: IO[bytes], start: int, size: int) -> bytes:
    file.seek(start)
    return file.read(size)


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name.lower() in LITTER


def _tidied(files: Iterable[File]) -> Iterator[File]:
    for file in files:
        path = _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", file.path).replace("\\", "/")
        parts = [part for part in path.split("/") if part not in ("", ".")]
        if not parts or path.endswith("/"):
            continue
        if len(path) > LONGEST_PATH:
            fault = f"Its path is over the limit of {LONGEST_PATH:,} characters."
            yield replace(file, path=path[:200], fault=fault)
        elif ".." in parts or re.match(r"/|[A-Za-z]:/", path):
            yield replace(file, path=path, fault="Its path leads out of the vault.")
        elif not any(map(is_hidden, parts)):
            yield replace(file, path=unicodedata.normalize("NFC", "/".join(parts)))


def _wrapper(files: Sequence[File], everything: Sequence[File]) -> str:
    """The one folder that holds all the rest, unless it says a kind and is no vault itself."""
    tops = {file.path.partition("/")[:2] for file in files}
    if len(tops) != 1:
        return ""
    [(top, slash)] = tops
    is_vault = any(file.path.startswith(f"{top}/.obsidian/") for file in everything)
    return top if slash and (is_vault or kind_named(top) is None) else ""


def listing(found: Iterable[File], name: str) -> Listing:
    """Refuses a vault that is past a limit, before any file is read."""
    everything = list(islice(found, MAX_FILES + 1))
    if len(everything) > MAX_FILES:
        raise RuleError(f"That is over the limit of {MAX_FILES:,} files. Send only the vault.")
    tidy = sorted(_tidied(everything), key=lambda file: file.path)
    unread = [Remark(file.path, file.fault) for file in tidy if file.fault]
    sound = [file for file in tidy if not file.fault]
    if top := _wrapper(sound, everything):
        sound = [replace(file, path=file.path[len(top) + 1 :]) for file in sound]
    wanted: dict[str, File] = {}
    others = []
    for file in sound:
        if not (file.is_note or file.is_picture):
            others.append(file.path)
        elif wanted.setdefault(file.path, file) is not file:
            unread.append(Remark(file.path, "It is there twice, and only the first was read."))
    if sum(file.size for file in wanted.values()) > MAX_MEGABYTES * 2**20:
        raise RuleError(TOO_LARGE)
    if len([file for file in wanted.values() if file.is_note]) > MAX_ROWS:
        raise RuleError(TOO_MANY_NOTES)
    if not wanted:
        cause = f" {unread[0].path}: {unread[0].words}" if unread else ""
        raise RuleError(f"There are no Markdown (.md) files or pictures to read in that.{cause}")
    return Listing(_UNPRINTABLE.sub("", top or name), list(wanted.values()), others, unread)
