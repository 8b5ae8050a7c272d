"""Finishing, in the background, the erasing that a stopped server left half done."""

import logging
import threading
import time

from django.db import connection

from archives import erasing
from archives.vaults import staging
from campaigns.database import condition

logger = logging.getLogger(__name__)


def start() -> None:
    threading.Thread(target=_keep_on, daemon=True).start()


def _keep_on() -> None:
    while not condition.damage:
        try:
            staging.sweep()
            erasing.finish()
        except Exception as error:  # a full disk, say, which is no reason to give up for good
            logger.warning("What was erased could not be cleared away yet: %s", error)
        finally:
            connection.close()
        time.sleep(erasing.ABANDONED_AFTER.total_seconds())
