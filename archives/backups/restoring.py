"""Putting a backup in place of all data. Nothing is touched until it has proved sound."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from archives import file_types, scratch
from archives.backups import checks, pictures, rows, upgrading
from archives.backups.checks import BadBackup, Damaged
from archives.backups.files import DATABASE, KEY, beside, opened, stands_alone, tables_of
from archives.backups.making import make
from rules.wording import counted

ANYWAY = "Use another backup or, if you have none, restore this one with --anyway."

Say = Callable[[str], object]


def restore(source: Path, anyway: bool = False, say: Say = lambda words: None) -> Path:
    """Gives the folder of the old data. `anyway` takes a backup that is damaged but readable."""
    data: Path = settings.DATA_DIR
    with scratch.folder_in(data) as folder:
        draft = folder / DATABASE
        key = _prepare(source, draft, anyway, say)
        with _then_keeping(key, folder):
            if connection.vendor == "sqlite":
                connection.close()
                _disown_strays(data / DATABASE)
                aside = _set_aside(data / DATABASE, folder, say)
                draft.replace(data / DATABASE)
            else:
                _back_up(aside := _new_aside(), folder)
                with rows.attached(draft):
                    rows.copy_rows(rows.FILE, "default")
    return aside


def take_up_copy(say: Say) -> str:
    """Finishes the job, if a backup was copied over the database by hand. Gives any new key."""
    live: Path = settings.DATA_DIR / DATABASE
    if not (live.exists() and live.stat().st_size):
        return ""
    is_fresh = stands_alone(live)
    _disown_strays(live)
    try:
        with opened(live) as database, checks.noticing_damage():
            if checks.LABEL not in tables_of(database):
                return ""
            if not is_fresh:  # it has been played on since, under this folder's key
                pictures.put_back(database, [_shared_pictures()])
                database.execute(f"DROP TABLE {checks.LABEL}")
                return ""
    except Damaged:
        return ""  # opening it will say so
    with scratch.folder_in(settings.DATA_DIR) as folder:
        key = _prepare(live, folder / DATABASE, anyway=False, say=say)
        with _then_keeping(key, folder):
            (folder / DATABASE).replace(live)
    say(f"{live} was a copy of a backup. It has been checked, and is now the database.")
    return key


def _prepare(source: Path, draft: Path, anyway: bool, say: Say) -> str:
    """Makes of the backup a database that is up to date, at `draft`. Gives its secret key."""

    def object_to(fault: str) -> None:
        if not anyway:
            raise BadBackup(f"{fault} {ANYWAY}")
        say(fault)

    _copy(source, draft)
    has_digest = True
    with opened(draft) as database:
        checks.check_is_ours(database)
        checks.check_structure(database)
        try:
            has_digest = checks.check_digest(database)
        except Damaged as error:
            object_to(str(error))
        is_up_to_date = checks.check_version(database)
        key, _ = checks.label_of(database)
        with checks.noticing_damage():
            folders = [source.parent / pictures.FOLDER, _shared_pictures()]
            if missing := pictures.put_back(database, folders):
                object_to(
                    f"That backup keeps its pictures in {folders[0]}, "
                    f"which lacks {counted(missing, 'picture')}."
                )
            database.execute(f"DROP TABLE IF EXISTS {checks.LABEL}")
    try:
        if not (has_digest and is_up_to_date):
            upgrading.migrate(draft, then_try=not has_digest)
    except Damaged as error:
        object_to(str(error))
    with opened(draft) as database:
        database.execute("PRAGMA journal_mode=DELETE")  # all of it in the one file
    if not has_digest:
        say("That backup has no digest, so a changed word or number in it could go unnoticed.")
    own_key = source.with_name(KEY)  # of a copied data folder, or of what a restore set aside
    return key or (own_key.read_text().strip() if own_key.is_file() else "")


def _copy(source: Path, draft: Path) -> None:
    shutil.copyfile(source, draft)
    with draft.open("rb") as file:
        if (known := file_types.misplaced(file)) not in ("", file_types.BACKUP):
            raise BadBackup(known)
    if not stands_alone(draft) and beside(source, "-wal").exists():
        shutil.copyfile(beside(source, "-wal"), beside(draft, "-wal"))


def _shared_pictures() -> Path:
    path: Path = settings.DATA_DIR / "backups" / pictures.FOLDER
    return path


def _new_aside() -> Path:
    path: Path = settings.DATA_DIR / f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S-%f}"
    return path


def _set_aside(live: Path, folder: Path, say: Say) -> Path:
    """As a whole backup. What is too damaged for that is moved as it is."""
    aside = _new_aside()
    if live.exists() and live.stat().st_size:
        try:
            _back_up(aside, folder)
        except Damaged:
            say("The database that was there is damaged, so it is set aside as it was.")
            _copy_key(aside)
            _move([live, *_companions(live)], aside)
    _move(_companions(live), _new_aside())
    return aside


def _back_up(aside: Path, folder: Path) -> None:
    """It is made in the scratch `folder`, so that what a kill leaves is cleared away with that."""
    make(made := folder / "old-data")
    _copy_key(aside)
    made.replace(aside / DATABASE)


def _copy_key(aside: Path) -> None:
    aside.mkdir(mode=0o700)
    if (key := settings.DATA_DIR / KEY).exists():
        shutil.copy(key, aside)


def _disown_strays(live: Path) -> None:
    """Those of a database that has been overwritten, which SQLite would apply to this one."""
    if live.exists() and stands_alone(live) and beside(live, "-wal").exists():
        _move(_companions(live), _new_aside())


def _companions(live: Path) -> list[Path]:
    return [path for end in ("-wal", "-shm", "-journal") if (path := beside(live, end)).exists()]


def _move(paths: list[Path], aside: Path) -> None:
    for path in paths:
        aside.mkdir(mode=0o700, exist_ok=True)
        path.replace(aside / path.name)


@contextmanager
def _then_keeping(key: str, folder: Path) -> Iterator[None]:
    """The key is written first, so that a full disk cannot come between the data and its key."""
    draft = folder / "new-key"
    draft.touch(mode=0o600)
    draft.write_text(key)
    yield
    if key:
        draft.replace(settings.DATA_DIR / KEY)
