"""Carries word of a change to the other processes on a PostgreSQL database."""

import logging
import secrets
import threading
import time
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from django.db import connection, transaction

from campaigns.database.kept import NO_REVISION
from campaigns.database.writes import ANYTHING, Write
from campaigns.live.hub import hub

CHANNEL = "countup"
NAME = "countup listener"
QUIET_SECONDS = 5  # after which the connection is tried
RETRY_SECONDS = 1
MOST_BYTES = 7900  # PostgreSQL takes a payload of under 8,000

_this_process = secrets.token_hex(8)
logger = logging.getLogger(__name__)


class Announcement(msgspec.Struct, array_like=True):
    campaign: int
    sender: str
    revision: int
    written: set[Write]


def announce(campaign: int, revision: int = NO_REVISION, written: set[Write] | None = None) -> None:
    """Inside a transaction. Nobody hears of it unless that commits."""
    announcement = Announcement(
        campaign, _this_process, revision, {ANYTHING} if written is None else written
    )
    transaction.on_commit(partial(_tell, announcement))
    if connection.vendor == "postgresql":
        payload = msgspec.json.encode(announcement)
        if len(payload) > MOST_BYTES:
            payload = msgspec.json.encode(
                Announcement(campaign, _this_process, revision, {ANYTHING})
            )
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, payload.decode()])


def _tell(announcement: Announcement) -> None:
    if group := hub.group(announcement.campaign):
        group.kept.note(announcement.revision, announcement.written)
    hub.announce(announcement.campaign)


def start() -> None:
    if connection.vendor == "postgresql":
        # A connection whose other end has vanished is given up within about ten seconds.
        patience = {"keepalives_idle": 5, "keepalives_interval": 2, "tcp_user_timeout": 10_000}
        parameters = connection.get_connection_params() | patience | {"application_name": NAME}
        threading.Thread(target=_keep_listening, args=[parameters], daemon=True).start()


def _keep_listening(parameters: dict[str, Any]) -> None:
    import psycopg

    while not hub.closed:
        try:
            with psycopg.connect(**parameters, autocommit=True) as line:
                line.execute(f"LISTEN {CHANNEL}")
                hub.announce_all()  # whatever was missed
                while not hub.closed:
                    for heard in line.notifies(timeout=QUIET_SECONDS):
                        _pass_on(heard.payload)
                    line.execute("SELECT 1")
        except psycopg.Error as error:
            logger.warning("Lost PostgreSQL's notifications, and trying again: %s", error)
            time.sleep(RETRY_SECONDS)


def _pass_on(payload: str) -> None:
    with suppress(msgspec.DecodeError):
        announcement = msgspec.json.decode(payload, type=Announcement)
        if announcement.sender != _this_process:
            _tell(announcement)
