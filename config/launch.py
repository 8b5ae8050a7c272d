"""What happens around a start: static files, the address on show, and the browser."""

import hashlib
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import segno
from django.conf import settings
from django.core.management import call_command

from campaigns.web import addresses


def _address_file() -> Path:
    path: Path = settings.DATA_DIR / "address"
    return path


def forget_address() -> None:
    _address_file().unlink(missing_ok=True)


def open_running(open_browser: bool) -> None:
    """A second launch on the same data."""
    address = _address_file().read_text() if _address_file().exists() else ""
    print(
        f"Countup is running already, at {address}" if address else "Countup is starting already."
    )
    if address and open_browser:
        webbrowser.open(address)


def announce(port: int, first_run: str | None, open_browser: bool) -> None:
    here = addresses.local_origin(port)
    lan = settings.PUBLIC_URL or addresses.lan_origin(port)
    own = settings.PUBLIC_URL if settings.HTTPS_ONLY else here
    with suppress(OSError):  # a full disk is no reason not to serve what is there
        _address_file().write_text(f"{own}/")
    others = [] if settings.PUBLIC_URL else addresses.lan_addresses(port)[1:]
    with suppress(OSError):  # the terminal has closed already
        _say(f"\nCountup is running.\n\n  On this computer:  {here}/")
        _say(f"  Phones and the TV: {lan}/" if lan else "  No other device can reach this address.")
        for other in others:
            _say(f"    or else:         {other.origin}/  ({other.adapter})")
        _say(f"  Your data:         {settings.DATA_DIR}\n")
        _print_qr_code(f"{lan or here}/")
        if first_run:
            _say(f"\nMake the first account with this one-time link:\n\n  {own}{first_run}")
        _say("\nPress Ctrl-C to stop.")
    if open_browser:
        threading.Thread(
            target=webbrowser.open, args=[own + (first_run or "/")], daemon=True
        ).start()


def collect_static() -> None:
    """Collect the static files again, if any has changed since the last start."""
    digest = hashlib.sha256()
    for path in sorted((settings.ASSETS / "static").rglob("*.*")):
        digest.update(path.name.encode() + path.read_bytes())
    stamp = settings.DATA_DIR / "static" / ".digest"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command("collectstatic", clear=True, interactive=False, verbosity=0)
        stamp.write_text(digest.hexdigest())


def _say(text: str) -> None:
    """A folder's or an adapter's name may have letters that the output's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding), flush=True)


def _print_qr_code(address: str) -> None:
    code = segno.make_qr(address)
    try:
        code.terminal(compact=True, border=2)
    except UnicodeEncodeError:
        code.terminal(border=2)
