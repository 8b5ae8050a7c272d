"""What each `countup` command does, once Django is set up."""

import argparse
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from getpass import getpass

from django.conf import settings
from django.contrib.auth.forms import SetPasswordForm
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError
from django.db import DatabaseError, connection
from filelock import FileLock, Timeout

from accounts import throttle
from accounts.actions import first_run_path, host_account, with_passwords
from accounts.models import User
from archives import backup_schedule, backups, housekeeping, importing, recovery, scratch
from archives.vaults import command as vault_command
from campaigns import games
from campaigns.live import pg_notify
from config import database, launch, server, workers
from config.database import migrate
from rules.errors import RuleError
from webhooks import sender as webhook_sender

STILL_RUNNING = "Countup is running on this data. Stop it first."


def _folder_lock() -> FileLock:
    """Held while serving. The system lets go of it however the process ends."""
    return FileLock(settings.DATA_DIR / "serving.lock", timeout=0)


def serve(options: argparse.Namespace) -> None:
    if options.workers > 1 and connection.vendor != "postgresql":
        raise CommandError("--workers needs PostgreSQL. Set DATABASE_URL, or leave it out.")
    database.check_writable()
    try:
        with _folder_lock():
            _serve(options)
    except Timeout:
        launch.open_running(not options.no_browser)


def _serve(options: argparse.Namespace) -> None:
    launch.forget_address()
    try:
        listener = server.listen(options.host, options.port)
    except server.CannotListen as error:
        raise CommandError(error) from None
    with _files("Cannot write to the data folder"):
        migrate()
        launch.collect_static()
    port = listener.getsockname()[1]
    with database.advising():
        first_run = first_run_path()
    scratch.sweep(settings.DATA_DIR)
    if connection.vendor == "sqlite":
        _check_database()
    backup_schedule.start(at_once=not first_run)
    if connection.vendor != "sqlite":  # whose open connection keeps it readable on a full disk
        connection.close()

    def announce() -> None:
        housekeeping.start()
        webhook_sender.start()
        launch.announce(port, first_run, not options.no_browser)

    if options.workers > 1:
        connection.close_pool()  # type: ignore[attr-defined]
        workers.run(listener, options.host, options.workers, announce)
    else:
        with closing(connection):
            server.Server(announce).run([listener])


def _check_database() -> None:
    """A damaged one is left as it is."""
    if damage := recovery.check():
        print(recovery.warning(damage), file=sys.stderr, flush=True)
    else:
        database.let_it_shrink()


def demo(options: argparse.Namespace) -> None:
    game = games.installed[options.game]
    if game.sample is None:
        raise CommandError(f"{game.name} has no sample campaign.")
    migrate()
    campaign = game.sample.add(host_account())
    print(f"Added “{campaign.name}” to the host’s campaigns. Start Countup to play it.")


@contextmanager
def _files(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, DatabaseError, backups.BadBackup) as error:
        raise CommandError(f"{failure}. {getattr(error, 'strerror', None) or error}") from None


def backup(options: argparse.Namespace) -> None:
    if options.file.exists():
        raise CommandError(f"{options.file} exists already. Give the name of a new file.")
    with _files(f"No backup was made at {options.file}"):
        if connection.vendor != "sqlite":
            migrate()
        else:
            database.take_up_copy()
            if loss := recovery.loss():
                raise CommandError(loss)
            if not (settings.DATA_DIR / backups.DATABASE).exists():
                raise CommandError(f"There is nothing to back up in {settings.DATA_DIR}.")
        try:
            backups.make(options.file.resolve())
        except backups.Damaged as error:
            advice = recovery.advice(recovery.newest_sound())
            raise CommandError(f"No backup was made. {error}\n{advice}") from None
    print(f"Saved {options.file}. It holds every account and every secret, so keep it safe.")


def restore(options: argparse.Namespace) -> None:
    notes: list[str] = []
    try:
        with _folder_lock(), _files(f"Nothing was restored from {options.file}"):
            if connection.vendor != "sqlite":
                migrate()
                if _others_connected():
                    raise CommandError(STILL_RUNNING)
            aside = backups.restore(options.file, getattr(options, "anyway", False), notes.append)
    except Timeout:
        raise CommandError(STILL_RUNNING) from None
    message = f"Restored {options.file}."
    if (aside / backups.DATABASE).exists():
        message += f" What was there before is in {aside}."
    print(message, *notes, sep="\n")


def _others_connected() -> bool:
    """Every server keeps a connection that listens."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity "
            "WHERE datname = current_database() AND application_name = %s",
            [pg_notify.NAME],
        )
        return cursor.fetchone() is not None


def _account(username: str) -> User:
    user = with_passwords().filter(username__iexact=username).first()
    if user is None:
        names = ", ".join(with_passwords().values_list("username", flat=True)[:20]) or "none yet"
        raise CommandError(f"There is no account “{username}”. The accounts are: {names}.")
    return user


def import_archive(options: argparse.Namespace) -> None:
    migrate()
    user = _account(options.user) if options.user else host_account()
    if not user.may_run_campaigns:
        raise CommandError(f"{user.username} is a player’s account, which cannot run a campaign.")
    with _files(f"Nothing was imported from {options.file}"), options.file.open("rb") as file:
        try:
            campaign = importing.import_campaign(user, file)
        except RuleError as error:
            raise CommandError(error) from None
    print(f"Added “{campaign.name}” to the campaigns of {user}, who has its founder’s seat.")


def import_notes(options: argparse.Namespace) -> None:
    migrate()
    try:
        with _files(f"The import of {options.path} has stopped"), suppress(BrokenPipeError):
            vault_command.import_notes(options)
    except (RuleError, PermissionDenied) as error:
        raise CommandError(error) from None
    except KeyboardInterrupt:
        raise CommandError("Stopped. Run it again to finish, which adds nothing twice.") from None


def password(options: argparse.Namespace) -> None:
    migrate()
    user = _account(options.username)
    form = SetPasswordForm(
        user,
        {
            "new_password1": getpass(f"A new password for {user.username}: "),
            "new_password2": getpass("Once more: "),
        },
    )
    if not form.is_valid():
        raise CommandError(
            " ".join(["Nothing has changed.", *map(str, next(iter(form.errors.values())))])
        )
    form.save()
    throttle.forgive(user.username)
    print(f"The password of {user.username} is changed, and its devices are signed out.")
