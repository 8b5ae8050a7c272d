"""The server's threads for webhooks. Each webhook has its own, so a slow one holds up no other."""

import logging
import threading
from collections.abc import Callable
from functools import partial

from django.db import DatabaseError, InterfaceError, connection
from django.db.models import Exists, OuterRef
from django.utils import timezone

from campaigns.database import condition
from webhooks import collecting, delivering
from webhooks.models import Delivery, Webhook

BUSY_SECONDS = 1  # between looks, while there is any webhook
IDLE_SECONDS = 5
AT_ONCE = 20

wanted = threading.Event()  # set by whatever should not wait for the next look
logger = logging.getLogger(__name__)


class Sender:
    def __init__(self) -> None:
        self.has_webhooks = False
        self._looked_as_far_as: dict[int, int] = {}
        self._threads: dict[int, threading.Thread] = {}

    def due(self) -> list[int]:
        """Those with something to collect or to send."""
        has_waiting = Exists(Delivery.objects.filter(webhook=OuterRef("pk")))
        rows = delivering.active().values_list(
            "pk", "revision", "campaign__revision", "held_until", has_waiting
        )
        self.has_webhooks = bool(rows)
        now = timezone.now()
        return [
            pk
            for pk, collected, revision, held_until, is_waiting in rows
            if revision > self._looked_as_far_as.get(pk, collected)
            or (is_waiting and held_until <= now)
        ]

    def catch_up(self, webhook_id: int) -> None:
        try:
            self._looked_as_far_as[webhook_id] = collecting.collect(webhook_id)
        except Webhook.DoesNotExist:
            return
        while delivering.send_next(webhook_id):
            pass

    def run(self) -> None:
        while not condition.damage:
            self._guarded(self._start_threads)
            wanted.wait(BUSY_SECONDS if self.has_webhooks else IDLE_SECONDS)
            wanted.clear()

    def _start_threads(self) -> None:
        self._threads = {pk: each for pk, each in self._threads.items() if each.is_alive()}
        for pk in self.due():
            if pk not in self._threads and len(self._threads) < AT_ONCE:
                work = partial(self.catch_up, pk)
                self._threads[pk] = threading.Thread(target=self._guarded, args=[work], daemon=True)
                self._threads[pk].start()

    @staticmethod
    def _guarded(work: Callable[[], None]) -> None:
        """Whatever fails is tried again at a later look."""
        try:
            work()
        except (DatabaseError, InterfaceError) as error:
            logger.warning("Webhooks are waiting for the database: %s", error)
        except Exception:
            logger.exception("A webhook could not be sent")
        finally:
            connection.close()


def start() -> None:
    threading.Thread(target=Sender().run, daemon=True).start()
