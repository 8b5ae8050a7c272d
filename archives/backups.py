"""A backup is one SQLite file, whichever database it was made from, and restores into either."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Set
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, connections, models, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from archives import file_types, pg_analyze
from archives.tables import in_batches
from campaigns.database.snapshots import snapshot

DATABASE = "countup.sqlite3"
KEY = "secret-key"
FILE = "backup"  # the alias of a backup while rows are copied
BATCH = 50


class BadBackup(Exception):
    pass


def is_newer(applied: Set[tuple[str, str]]) -> bool:
    known = MigrationLoader(None).disk_migrations
    return any(each not in known for each in applied if not _is_djangos(each[0]))


def _is_djangos(app: str) -> bool:
    return app in ("auth", "contenttypes", "sessions")


def make(target: Path) -> None:
    """Safe while serving. The file appears whole or not at all, and only its owner can read it."""
    with tempfile.TemporaryDirectory(prefix=".countup-", dir=target.parent) as folder:
        draft = Path(folder) / DATABASE
        if connection.vendor == "sqlite":
            source = sqlite3.connect(connection.settings_dict["NAME"], timeout=20)
            with closing(source), closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
        else:
            _migrate(draft)
            with _opened(draft), snapshot():
                _copy_rows("default", FILE)
        # With the key, a restore signs nobody out.
        with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            copy.execute("PRAGMA journal_mode=DELETE")
            copy.execute("CREATE TABLE countup_backup (secret_key TEXT)")
            copy.execute("INSERT INTO countup_backup VALUES (?)", [settings.SECRET_KEY])
        draft.chmod(0o600)
        draft.replace(target)


def restore(source: Path) -> Path:
    """Gives the folder of the old data. Nothing is touched until the backup has proved sound."""
    data: Path = settings.DATA_DIR
    aside = data / f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S-%f}"
    with tempfile.TemporaryDirectory(prefix=".countup-", dir=data) as folder:
        draft = Path(shutil.copyfile(source, Path(folder) / DATABASE))
        with draft.open("rb") as file:
            if (known := file_types.misplaced(file)) not in ("", file_types.BACKUP):
                raise BadBackup(known)
        key = _checked(draft)
        _migrate(draft)
        aside.mkdir()
        if connection.vendor == "sqlite":
            connection.close()
            if (data / KEY).exists():
                shutil.copy(data / KEY, aside)
            for old in sorted(data.glob(f"{DATABASE}*")):
                old.replace(aside / old.name)
            draft.replace(data / DATABASE)
        else:
            make(aside / DATABASE)
            with _opened(draft):
                _copy_rows(FILE, "default")
    if key:
        (data / KEY).touch(mode=0o600)
        (data / KEY).write_text(key)
    return aside


def _checked(path: Path) -> str:
    """Gives its secret key, which a plain copy of a database does not have."""
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as found:
            tables = {name for (name,) in found.execute("SELECT name FROM sqlite_master")}
            if not {"django_migrations", "campaigns_campaign"} <= tables:
                raise BadBackup("That file is not a Countup backup.")
            if found.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise BadBackup("That backup is damaged.")
            if is_newer(set(found.execute("SELECT app, name FROM django_migrations"))):
                raise BadBackup("That backup is from a newer Countup. Upgrade this one first.")
            if "countup_backup" not in tables:
                return ""
            (key,) = found.execute("SELECT secret_key FROM countup_backup").fetchone()
            found.execute("DROP TABLE countup_backup")
            return str(key)
    except sqlite3.DatabaseError as error:
        raise BadBackup(f"That file is damaged, or is not a Countup backup: {error}.") from None


def _migrate(path: Path) -> None:
    """In a process whose own database it is, as migrations expect."""
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "COUNTUP_DATA_DIR": str(path.parent),
        "DATABASE_URL": "",
    }
    command = [sys.executable, "-m", "django", "migrate", "--skip-checks"]
    home = Path(__file__).parents[1]
    done = subprocess.run(command, env=environment, cwd=home, capture_output=True, text=True)
    if done.returncode:
        raise BadBackup(f"The file could not be brought up to date: {done.stderr.splitlines()[-1]}")


@contextmanager
def _opened(path: Path) -> Iterator[None]:
    own = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": {}}
    connections[FILE] = DatabaseWrapper(connection.settings_dict | own, FILE)
    try:
        yield
    finally:
        connections[FILE].close()
        del connections[FILE]


def _kept_models() -> list[type[models.Model]]:
    """Django's own permissions are not used, and each database makes its own."""

    def is_unused(model: type[models.Model] | str | None) -> bool:
        return isinstance(model, type) and model._meta.app_label in ("auth", "contenttypes")

    return [
        model
        for model in apps.get_models(include_auto_created=True)
        if not (
            is_unused(model) or any(is_unused(each.related_model) for each in model._meta.fields)
        )
    ]


def _copy_rows(source: str, target: str) -> None:
    """In place of all that the target has, in one transaction."""
    kept = _kept_models()
    operations = connections[target].ops
    with transaction.atomic(using=target), connections[target].cursor() as cursor:
        for model in kept:
            cursor.execute(f"DELETE FROM {operations.quote_name(model._meta.db_table)}")
        for model in kept:
            rows = in_batches(model._base_manager.using(source))
            while batch := list(islice(rows, BATCH)):
                model._base_manager.using(target).bulk_create(batch)
        for statement in operations.sequence_reset_sql(no_style(), kept):
            cursor.execute(statement)
        pg_analyze.refresh_statistics(target)
