"""Sending one webhook's messages, in order. It holds no lock while it waits for an answer."""

import logging
from collections.abc import Mapping
from datetime import timedelta
from hashlib import sha256

from django.db import DatabaseError, InterfaceError
from django.db.models import QuerySet
from django.db.transaction import atomic
from django.utils import timezone

from campaigns.database.snapshots import snapshot
from campaigns.live import pg_notify
from campaigns.models import Campaign
from webhooks import discord, guard, signed_json, verdicts
from webhooks.messages import Message, message_for
from webhooks.models import TEST, Delivery, Webhook
from webhooks.verdicts import Next, Verdict

CLAIM = timedelta(seconds=45)  # longer than a request can take. A killed process holds it no longer
FIRST_WAIT = 5  # seconds, which each failure doubles
LONGEST_WAIT = 15 * 60

logger = logging.getLogger(__name__)


def active() -> QuerySet[Webhook]:
    return Webhook.objects.filter(is_stopped=False, campaign__deleted_at=None)


def send_next(webhook_id: int) -> bool:
    """Sends a message, or a part of one. Says whether it is worth going on at once."""
    now = timezone.now()
    waiting = Delivery.objects.filter(webhook=webhook_id)
    free = active().filter(pk=webhook_id, held_until__lte=now, claimed_until__lte=now)
    if not (waiting.exists() and free.update(claimed_until=now + CLAIM)):
        return False
    webhook = Webhook.objects.filter(pk=webhook_id).first()
    delivery = waiting.first()
    verdict = _deliver(webhook, delivery) if webhook and delivery else Verdict(Next.SKIP)
    Webhook.objects.filter(pk=webhook_id).update(claimed_until=now)
    return verdict.next in (Next.GO_ON, Next.SKIP) and not verdict.seconds


def _deliver(webhook: Webhook, delivery: Delivery) -> Verdict:
    """A message that cannot be worded is left out, or it would hold up all the others for good."""
    try:
        with snapshot():
            webhook.campaign = Campaign.objects.get(pk=webhook.campaign_id)
            message = message_for(webhook, delivery) if webhook.wants(delivery) else None
        bodies = _bodies(webhook, delivery, message) if message else []
    except (DatabaseError, InterfaceError):
        raise
    except Exception:
        logger.exception("A webhook's message could not be worded")
        verdict = Verdict(Next.SKIP, "Countup could not word one message, which was left out.")
        _record(webhook, delivery, verdict, is_last_part=True, announces={})
        return verdict
    if delivery.parts_digest != _digest(bodies[: delivery.parts_sent]):
        delivery.parts_sent = 0  # the note has been edited, so it starts again
    if message is None or delivery.parts_sent >= len(bodies):
        Delivery.objects.filter(pk=delivery.pk).delete()
        return Verdict(Next.SKIP)
    verdict = _try(webhook, delivery, bodies[delivery.parts_sent])
    delivery.parts_sent += 1
    delivery.parts_digest = _digest(bodies[: delivery.parts_sent])
    _record(webhook, delivery, verdict, delivery.parts_sent == len(bodies), message.announces)
    return verdict


def _digest(bodies: list[bytes]) -> str:
    return sha256(b"".join(bodies)).hexdigest()


def _bodies(webhook: Webhook, delivery: Delivery, message: Message) -> list[bytes]:
    if webhook.is_discord:
        return discord.bodies(message)
    return [signed_json.body_of(webhook.campaign, delivery, message)]


def _try(webhook: Webhook, delivery: Delivery, body: bytes) -> Verdict:
    from webhooks import posting  # here, so that a server with no webhook never loads httpx

    try:
        if webhook.is_discord:
            answer = posting.post(discord.confirming(webhook.address), body, {})
        else:
            headers = signed_json.headers_for(webhook.secret, delivery.key, body)
            answer = posting.post(webhook.address, body, headers)
    except (guard.Refused, posting.NoAnswer) as error:
        # Behind a hotel's sign-in page, every name has a private address for a while.
        return Verdict(Next.RETRY, str(error))
    return verdicts.on_answer(answer, webhook.is_discord)


@atomic
def _record(
    webhook: Webhook,
    delivery: Delivery,
    verdict: Verdict,
    is_last_part: bool,
    announces: Mapping[str, object],
) -> None:
    now = timezone.now()
    seconds = verdict.seconds
    is_done = verdict.next is Next.SKIP or (verdict.next is Next.GO_ON and is_last_part)
    values: dict[str, object] = {"tries": 0, **(announces if is_done else {})}
    if verdict.failure:
        values |= {"failure": verdict.failure, "failed_at": now}
    elif webhook.tries:  # it answers again. Word of a message that was left out stays on the page
        values["failure"] = ""
    if verdict.next is Next.RETRY:
        values["tries"] = webhook.tries + 1
        seconds = min(FIRST_WAIT * 2 ** min(webhook.tries, 10), LONGEST_WAIT)
    elif verdict.next is Next.GO_ON:
        values["delivered_at"] = now
    elif verdict.next is Next.STOP:
        values["is_stopped"] = True
    held_until = now + timedelta(seconds=seconds)
    Webhook.objects.filter(pk=webhook.pk).update(held_until=held_until, **values)
    row = Delivery.objects.filter(pk=delivery.pk)
    if is_done:
        row.delete()
    elif verdict.next is Next.GO_ON:
        row.update(parts_sent=delivery.parts_sent, parts_digest=delivery.parts_digest)
    if verdict.failure or webhook.tries or delivery.subject == TEST:
        pg_notify.announce(webhook.campaign_id)
