"""The `countup` command."""

import argparse
import contextlib
import hashlib
import os
import sys
import threading
import webbrowser

import django
import segno
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError

DEFAULT_PORT = 8610


def port_number(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: give a number up to 65535")
    return int(text)


def parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--data-dir", help="where campaigns are kept (default: your data folder)")
    root = argparse.ArgumentParser("countup", description="A campaign manager for System 6-10.")
    commands = root.add_subparsers(required=True, metavar="command")

    command = commands.add_parser("serve", parents=[shared], help="run Countup for your table")
    command.add_argument("--host", default="0.0.0.0", help="address to listen on (default: all)")
    command.add_argument(
        "--port", type=port_number, default=DEFAULT_PORT, help="default: %(default)s"
    )
    command.add_argument("--no-browser", action="store_true", help="do not open a browser")
    command.set_defaults(run=serve)

    command = commands.add_parser("demo", parents=[shared], help="add the sample campaign")
    command.add_argument(
        "--game", choices=("sixten", "step"), default="sixten", help="whose sample"
    )
    command.set_defaults(run=demo)
    return root


def main(arguments: list[str] | None = None) -> None:
    options = parser().parse_args(arguments)
    if options.data_dir:
        os.environ["COUNTUP_DATA_DIR"] = options.data_dir
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        django.setup()
    except OSError as error:
        sys.exit(f"Cannot use the data folder: {error.strerror}: {error.filename}")
    with contextlib.suppress(KeyboardInterrupt):
        options.run(options)


def serve(options: argparse.Namespace) -> None:
    from accounts.actions import first_run_path
    from config import server

    try:
        listener = server.listen(options.host, options.port)
    except server.CannotListen as error:
        sys.exit(str(error))
    migrate()
    collect_static()

    port, first_run = listener.getsockname()[1], first_run_path()
    server.Server(lambda: announce(port, first_run, not options.no_browser)).run([listener])


def announce(port: int, first_run: str | None, open_browser: bool) -> None:
    from campaigns import addresses

    here, lan = addresses.local_origin(port), addresses.lan_origin(port)
    print(f"\nCountup is running.\n\n  On this computer:  {here}/")
    print(f"  Phones and the TV: {lan}/" if lan else "  No other device can reach this address.")
    print(f"  Your data:         {settings.DATA_DIR}\n")
    print_qr_code(f"{lan or here}/")
    if first_run:
        print(f"\nMake the first account with this one-time link:\n\n  {here}{first_run}")
    print("\nPress Ctrl-C to stop.", flush=True)
    if open_browser:
        address = here + (first_run or "/")
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def demo(options: argparse.Namespace) -> None:
    from accounts.actions import host_account
    from archives.samples import SAMPLES

    migrate()
    campaign = SAMPLES[options.game](host_account())
    print(f"Added “{campaign.name}” to the host’s campaigns. Start Countup to play it.")


def migrate() -> None:
    try:
        call_command("migrate", verbosity=0)
    except DatabaseError as error:
        sys.exit(f"Cannot open the database in {settings.DATA_DIR}: {error}.")


def collect_static() -> None:
    """Collect the static files again, if any has changed since the last start."""
    digest = hashlib.sha256()
    for path in sorted((settings.ASSETS / "static").rglob("*.*")):
        digest.update(path.name.encode() + path.read_bytes())
    stamp = settings.DATA_DIR / "static" / ".digest"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command("collectstatic", clear=True, interactive=False, verbosity=0)
        stamp.write_text(digest.hexdigest())


def print_qr_code(address: str) -> None:
    code = segno.make_qr(address)
    try:
        code.terminal(compact=True, border=2)
    except UnicodeEncodeError:
        code.terminal(border=2)
