"""The `countup` command."""

import argparse
import contextlib
import os
import sys
from importlib import import_module
from pathlib import Path

import django
from django.core.management import CommandError

from config.environment import BadSetting
from config.games import GAMES

DEFAULT_PORT = 8610
MAX_WORKERS = 64


def port_number(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: give a number up to 65535")
    return int(text)


def worker_count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MAX_WORKERS):
        raise argparse.ArgumentTypeError(f"give a number from 1 to {MAX_WORKERS}")
    return int(text)


def parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--data-dir", help="where campaigns are kept (default: your data folder)")
    root = argparse.ArgumentParser(
        "countup", description="A campaign manager for System 6-10 and the Step rules."
    )
    commands = root.add_subparsers(required=True, metavar="command", dest="command")

    command = commands.add_parser("serve", parents=[shared], help="run Countup for your table")
    command.add_argument("--host", default="0.0.0.0", help="address to listen on (default: all)")
    command.add_argument(
        "--port", type=port_number, default=DEFAULT_PORT, help="default: %(default)s"
    )
    command.add_argument("--no-browser", action="store_true", help="do not open a browser")
    command.add_argument("--public-url", help="where others reach it, through a tunnel or a proxy")
    command.add_argument(
        "--private-webhooks",
        action="store_const",
        const="1",
        help="let GMs send webhooks to this computer and its own network",
    )
    command.add_argument(
        "--workers", type=worker_count, default=1, help="processes (PostgreSQL only)"
    )

    command = commands.add_parser("demo", parents=[shared], help="add a sample campaign")
    command.add_argument("--game", choices=GAMES, default=next(iter(GAMES)), help="of which game")

    command = commands.add_parser("backup", parents=[shared], help="save everything to one file")
    command.add_argument("file", type=Path)
    command = commands.add_parser(
        "restore", parents=[shared], help="put a backup in place of all data"
    )
    command.add_argument("file", type=Path)
    command.add_argument(
        "--anyway", action="store_true", help="even if it is damaged, or lacks pictures"
    )
    command = commands.add_parser(
        "import", parents=[shared], help="add a campaign from its archive"
    )
    command.add_argument("file", type=Path)
    command.add_argument("--user", help="the account that is to run it (default: the host's)")
    _add_vault_options(
        commands.add_parser(
            "import-notes", parents=[shared], help="add a vault of Markdown notes to a campaign"
        )
    )
    command = commands.add_parser("password", parents=[shared], help="set an account's password")
    command.add_argument("username")
    return root


def _add_vault_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("path", type=Path, help="a folder, a zip or one Markdown file")
    command.add_argument(
        "--campaign", metavar="ID", default="", help="its number; without one, they are listed"
    )
    command.add_argument("--preview", action="store_true", help="only say what would come")
    command.add_argument(
        "--map",
        action="append",
        default=[],
        metavar="FOLDER=KIND",
        help="the kind of a folder's notes, such as Towns=place (repeatable, and remembered)",
    )
    command.add_argument(
        "--leave-out", action="append", default=[], metavar="FOLDER", help="likewise"
    )
    command.add_argument(
        "--conflicts",
        choices=("here", "vault"),
        help="whose version stands where both have changed (default: it is left to settle)",
    )
    command.add_argument(
        "--secrets",
        choices=("here", "vault"),
        help="the same, where the vault's would tell players a secret",
    )
    command.add_argument(
        "--separate", action="store_true", help="it is no copy of a vault imported before"
    )
    command.add_argument(
        "--erased-too", action="store_true", help="bring again notes erased from the bin"
    )


def main(arguments: list[str] | None = None) -> None:
    options = parser().parse_args(arguments)
    for name in ("data_dir", "public_url", "private_webhooks"):
        if value := getattr(options, name, None):
            os.environ[f"COUNTUP_{name.upper()}"] = value
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    function = "import_archive" if options.command == "import" else options.command
    function = function.replace("-", "_")
    try:
        django.setup()
        with contextlib.suppress(KeyboardInterrupt, EOFError):
            getattr(import_module("config.commands"), function)(options)
    except OSError as error:
        if error.filename is None:
            raise
        sys.exit(
            f"Cannot use the data folder: {error.strerror}: {error.filename}\n"
            "Countup has to write there. Allow that, or choose another with --data-dir."
        )
    except (BadSetting, CommandError) as error:
        sys.exit(str(error))
