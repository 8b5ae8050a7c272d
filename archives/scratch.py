"""Folders for work in progress, and clearing away those that a killed process left."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from filelock import FileLock, Timeout

PREFIX = ".countup-"
LOCK = "in-use.lock"  # the system lets go of it however the process ends


@contextmanager
def folder_in(parent: Path) -> Iterator[Path]:
    """Beside the file that is being made, so that one rename puts that in its place."""
    sweep(parent)
    with (
        tempfile.TemporaryDirectory(prefix=PREFIX, dir=parent) as name,
        FileLock(Path(name) / LOCK),
    ):
        yield Path(name)


def sweep(parent: Path) -> None:
    """Outside the data folder, one with such a name but no lock may be the user's own."""
    is_ours = parent in (settings.DATA_DIR, settings.DATA_DIR / "backups")
    for folder in parent.glob(f"{PREFIX}*"):
        with suppress(Timeout, OSError):
            if folder.is_dir() and (is_ours or (folder / LOCK).exists()):
                with FileLock(folder / LOCK, timeout=0):
                    pass
                shutil.rmtree(folder)


def file() -> IO[bytes]:
    """Beside the data, since the system's own folder may be in memory."""
    return tempfile.TemporaryFile(dir=settings.DATA_DIR)
