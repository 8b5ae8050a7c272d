"""Carries word of a change to the other processes on a PostgreSQL database."""

import logging
import secrets
import threading
import time
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import connection, transaction

from campaigns.live.hub import hub

CHANNEL = "countup"
NAME = "countup listener"
QUIET_SECONDS = 5  # after which the connection is tried
RETRY_SECONDS = 1
# Seconds. The table waits for the frames, and finishing the request would take turns with them.
HEAD_START = 0.1

_this_process = secrets.token_hex(8)
logger = logging.getLogger(__name__)


def announce(campaign: int) -> None:
    """Inside a transaction. Nobody hears of it unless that commits."""
    transaction.on_commit(partial(hub.announce, campaign, HEAD_START))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{campaign} {_this_process}"])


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
                    for note in line.notifies(timeout=QUIET_SECONDS):
                        _pass_on(note.payload)
                    line.execute("SELECT 1")
        except psycopg.Error as error:
            logger.warning("Lost PostgreSQL's notifications, and trying again: %s", error)
            time.sleep(RETRY_SECONDS)


def _pass_on(payload: str) -> None:
    campaign, _, sender = payload.partition(" ")
    if sender != _this_process:
        with suppress(ValueError):
            hub.announce(int(campaign))
