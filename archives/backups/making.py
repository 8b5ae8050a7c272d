"""Making a backup."""

from pathlib import Path

from django.conf import settings
from django.db import connection

from archives import scratch
from archives.backups import checks, pictures, rows, upgrading
from archives.backups.files import DATABASE, opened
from campaigns.database.snapshots import snapshot


def make(target: Path, share_pictures: bool = False) -> None:
    """Safe while serving. The file appears whole or not at all, and only its owner can read it.

    Raises `Damaged` if the database is. With `share_pictures`, those go in a folder beside it.
    """
    with scratch.folder_in(target.parent) as folder:
        draft = folder / DATABASE
        _copy_database(draft)
        with opened(draft) as copy, checks.noticing_damage():
            copy.execute("PRAGMA journal_mode=DELETE")
            checks.check_structure(copy)
            if share_pictures:
                pictures.take_out(copy, target.parent / pictures.FOLDER, folder)
            elif copy.execute("PRAGMA freelist_count").fetchone() != (0,):
                copy.execute("VACUUM")  # or the file would hold what has been erased
            checks.seal(copy, settings.SECRET_KEY)
        draft.chmod(0o600)
        draft.replace(target)


def _copy_database(draft: Path) -> None:
    if connection.vendor == "sqlite":
        live = Path(connection.settings_dict["NAME"])
        with checks.noticing_damage(), opened(live) as source, opened(draft) as copy:
            source.backup(copy)
    else:
        upgrading.migrate(draft)
        with rows.attached(draft), snapshot():
            rows.copy_rows("default", rows.FILE)
