"""An upload that has been read, and waits in the data folder between its preview and its import.

Every worker finds it there. Texts and pictures stay on disk until each is needed.
"""

import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import IO

import msgspec
from django.conf import settings
from filelock import FileLock, Timeout

from accounts.models import NAME_LENGTH
from archives.loading import Progress
from archives.vaults import reading
from archives.vaults.files import File, Listing
from archives.vaults.own_block import OwnBlock
from archives.vaults.report import Remark
from campaigns import images
from campaigns.errors import Stale
from notes.stored import Property
from rules.errors import RuleError
from rules.state import State

KEPT_HOURS = 24
KEPT_UPLOADS = 3  # of one campaign
GONE = f"That upload is no longer kept: one waits for {KEPT_HOURS} hours. Choose the vault again."
BUSY = "Another import is under way in this campaign. Try again when it has finished."


class Blob(State, frozen=True):
    start: int
    size: int
    digest: str


class StagedNote(State, frozen=True):
    path: str
    parts: tuple[Blob, ...]
    entries: tuple[Property, ...]
    own: OwnBlock | None


class StagedPicture(State, frozen=True):
    path: str
    blob: Blob


class Index(State, frozen=True):
    name: str
    notes: list[StagedNote]
    pictures: list[StagedPicture]
    others: list[str]
    unread: list[Remark]
    remarks: list[Remark]

    @property
    def paths(self) -> list[str]:
        return [each.path for each in self.notes] + [each.path for each in self.pictures]


def _root() -> Path:
    root: Path = settings.DATA_DIR / "imports"
    return root


def is_token_of(campaign_id: int, token: str) -> bool:
    """Though its upload may be gone."""
    return bool(re.fullmatch(rf"{campaign_id}-[0-9a-f]{{12}}", token))


def _folder(campaign_id: int, token: str) -> Path:
    if not is_token_of(campaign_id, token):
        raise Stale(GONE)
    return _root() / token


class Upload:
    def __init__(self, campaign_id: int, token: str) -> None:
        self.token = token
        self._folder = _folder(campaign_id, token)
        try:
            self.index = msgspec.json.decode((self._folder / "index").read_bytes(), type=Index)
            os.utime(self._folder)
        except (FileNotFoundError, msgspec.DecodeError):
            raise Stale(GONE) from None

    def bytes_of(self, blob: Blob) -> bytes:
        try:
            with (self._folder / "contents").open("rb") as file:
                file.seek(blob.start)
                return file.read(blob.size)
        except FileNotFoundError:
            raise Stale(GONE) from None

    def text_of(self, blob: Blob) -> str:
        return self.bytes_of(blob).decode()


def stage(campaign_id: int, listing: Listing, progress: Progress) -> str:
    """Gives the token by which `Upload` finds it."""
    token = f"{campaign_id}-{secrets.token_hex(6)}"
    folder = _folder(campaign_id, token)
    sweep()
    with suppress(Stale), alone(campaign_id, patience=0):
        for older in list(waiting(campaign_id))[KEPT_UPLOADS - 1 :]:
            discard(campaign_id, older)
    try:
        folder.mkdir(mode=0o700, parents=True)
        with (folder / "contents").open("wb") as contents:
            index = _copied(listing, contents, progress)
        (folder / "index").write_bytes(msgspec.json.encode(index))
        (folder / "name").write_text(index.name, "utf-8")
    except BaseException as error:
        discard(campaign_id, token)
        if isinstance(error, OSError):
            raise RuleError(f"The vault could not be kept for import: {error.strerror}.") from None
        raise
    return token


def _copied(listing: Listing, contents: IO[bytes], progress: Progress) -> Index:
    def keep(data: bytes) -> Blob:
        blob = Blob(contents.tell(), len(data), sha256(data).hexdigest())
        contents.write(data)
        return blob

    notes = []
    pictures = []
    unread = list(listing.unread)
    remarks = []
    for number, file in enumerate(listing.files):
        progress(number / len(listing.files))
        try:
            if file.is_picture:
                pictures.append(StagedPicture(file.path, keep(_read(file, images.MAX_MEGABYTES))))
                continue
            note = reading.read_note(_read(file, reading.MAX_MEGABYTES))
        except RuleError as error:
            unread.append(Remark(file.path, str(error)))
            continue
        parts = tuple(keep(each.encode()) for each in note.parts)
        notes.append(StagedNote(file.path, parts, note.entries, note.own))
        remarks += [Remark(file.path, words) for words in note.remarks]
    name = " ".join(listing.name.split())[:NAME_LENGTH] or "Vault"
    return Index(name, notes, pictures, listing.others, unread, remarks)


def _read(file: File, megabytes: int) -> bytes:
    if file.size > megabytes * 2**20:
        raise RuleError(f"It is over the limit of {megabytes} MB for one such file.")
    try:
        return file.read()
    except Exception as error:  # each way of packing a zip's members has errors of its own
        cause = getattr(error, "strerror", None) or "It is damaged, or packed in an unusual way"
        raise RuleError(f"{cause}.") from None


def waiting(campaign_id: int) -> dict[str, str]:
    """Their names by their tokens, the newest first."""
    found = []
    for file in _root().glob(f"{campaign_id}-*/name"):
        with suppress(OSError):
            found.append((file.stat().st_mtime_ns, file.parent.name, file.read_text("utf-8")))
    return {token: name for _, token, name in sorted(found, reverse=True)}


def next_token(token: str) -> str:
    return f"{token.partition('-')[0]}-{sha256(token.encode()).hexdigest()[:12]}"


def keep_for_later(campaign_id: int, token: str) -> None:
    """Under another token, since each is imported only once."""
    with suppress(OSError):
        _folder(campaign_id, token).rename(_folder(campaign_id, next_token(token)))


def discard(campaign_id: int, token: str) -> None:
    shutil.rmtree(_folder(campaign_id, token), ignore_errors=True)


def sweep() -> None:
    """Those that nobody has looked at for a day."""
    for folder in _root().glob("*-*"):
        with suppress(OSError):
            if folder.stat().st_mtime < time.time() - KEPT_HOURS * 3600:
                shutil.rmtree(folder)


@contextmanager
def alone(campaign_id: int, patience: float = 1) -> Iterator[None]:
    """One import at a time in a campaign. The system lets go however the process ends."""
    _root().mkdir(mode=0o700, exist_ok=True)
    lock = FileLock(_root() / f"{campaign_id}.lock", timeout=patience)
    try:
        lock.acquire()
    except Timeout:
        raise Stale(BUSY) from None
    try:
        yield
    finally:
        lock.release()


def is_busy(campaign_id: int) -> bool:
    try:
        with alone(campaign_id, patience=0):
            return False
    except Stale:
        return True
