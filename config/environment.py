"""Settings that come from the environment. A bad one is named before anything starts."""

import os
from importlib import import_module
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

KEY_LENGTH = 50
PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",  # a commit survives a power cut
    "fullfsync=ON",  # on macOS too, whose plain fsync stops at the drive's cache
    f"journal_size_limit={16 * 2**20}",  # the -wal file shrinks again after a large write
)


class BadSetting(ImproperlyConfigured):
    pass


def switch(name: str) -> bool:
    value = os.environ.get(name, "")
    if value not in ("", "0", "1"):
        raise BadSetting(f"{name} is “{value}”. Give 1 or 0.")
    return value == "1"


def secret_key() -> str:
    key = os.environ.get("COUNTUP_SECRET_KEY", "")
    if key and (len(key) < KEY_LENGTH or len(set(key)) < 5):
        raise BadSetting(f"COUNTUP_SECRET_KEY needs at least {KEY_LENGTH} random characters.")
    return key


def public_url() -> str:
    url = os.environ.get("COUNTUP_PUBLIC_URL", "").rstrip("/")
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if url and not (
        sound and url.lower() == f"{parts.scheme}://{parts.netloc}".lower() and "@" not in url
    ):
        raise BadSetting(
            f"COUNTUP_PUBLIC_URL (--public-url) is “{url}”. "
            "Give an address with no path, such as https://countup.example.org."
        )
    return url.lower()


def https_only() -> bool:
    on = switch("COUNTUP_HTTPS_ONLY")
    if on and not public_url().startswith("https://"):
        raise BadSetting("COUNTUP_HTTPS_ONLY needs a COUNTUP_PUBLIC_URL that starts with https://.")
    return on


def proxies() -> list[str]:
    """Those whose word on a visitor's address and scheme is taken."""
    given = [
        each.strip() for each in (os.environ.get("COUNTUP_PROXIES") or "127.0.0.1,::1").split(",")
    ]
    for each in given:
        if each == "*":
            continue
        try:
            ip_network(each)
        except ValueError:
            raise BadSetting(
                f"COUNTUP_PROXIES has “{each}”, which is no address or network."
            ) from None
    return given


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,  # a thread that does not last closes its own
        "OPTIONS": {
            # Writers queue for the lock instead of failing.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "; ".join(f"PRAGMA {each}" for each in PRAGMAS),
        },
    }


def postgresql() -> dict[str, Any] | None:
    """No message repeats the address, which holds a password."""
    url = os.environ.get("DATABASE_URL", "")
    if not url:
        return None
    form = "Give postgresql://USER:PASSWORD@HOST:PORT/NAME, or leave it out for SQLite."
    try:
        found: dict[str, Any] = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        raise BadSetting(f"DATABASE_URL cannot be read. {form}") from None
    if found["ENGINE"] != "django.db.backends.postgresql" or not found["NAME"]:
        raise BadSetting(f"DATABASE_URL names no PostgreSQL database. {form}")
    try:
        import_module("psycopg")
    except ImportError:
        raise BadSetting(
            "DATABASE_URL needs PostgreSQL's driver, which this Python lacks. Install PostgreSQL's "
            "libpq (on Windows, put its folder on the PATH), or leave DATABASE_URL out for SQLite."
        ) from None
    options = {"connect_timeout": 5, **found.get("OPTIONS", {}), "application_name": "countup"}
    options["pool"] = {"min_size": 2, "max_size": 10, "timeout": 20}
    return found | {"OPTIONS": options, "DISABLE_SERVER_SIDE_CURSORS": True}
