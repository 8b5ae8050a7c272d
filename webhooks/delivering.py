"""Sending one webhook's messages, in order. It holds no lock while it waits for an answer."""

from datetime import timedelta

from django.db.models import F, QuerySet
from django.db.transaction import atomic
from django.utils import timezone

from campaigns.database.snapshots import snapshot
from campaigns.live import pg_notify
from webhooks import discord, guard, signed_json, verdicts
from webhooks.messages import message_for
from webhooks.models import TEST, Delivery, Webhook
from webhooks.verdicts import Next, Verdict

CLAIM = timedelta(seconds=45)  # longer than a request can take. A killed process holds it no longer
FIRST_WAIT = 5  # seconds, which each failure doubles
LONGEST_WAIT = 15 * 60


def active() -> QuerySet[Webhook]:
    return Webhook.objects.filter(is_stopped=False, campaign__deleted_at=None)


def send_next(webhook_id: int) -> bool:
    """Sends a message, or a part of one. Says whether it is worth going on at once."""
    now = timezone.now()
    waiting = Delivery.objects.filter(webhook=webhook_id)
    free = active().filter(pk=webhook_id, held_until__lte=now, claimed_until__lte=now)
    if not (waiting.exists() and free.update(claimed_until=now + CLAIM)):
        return False
    with snapshot():
        webhook = Webhook.objects.select_related("campaign").filter(pk=webhook_id).first()
        delivery = waiting.first()
        bodies = _bodies(webhook, delivery)[delivery.parts_sent :] if webhook and delivery else []
    if webhook is None or delivery is None or not bodies:
        waiting.filter(pk=delivery.pk if delivery else 0).delete()
        Webhook.objects.filter(pk=webhook_id).update(claimed_until=now)
        return True
    verdict = _try(webhook, delivery, bodies[0])
    _record(webhook, delivery, verdict, is_last_part=len(bodies) == 1)
    return verdict.next in (Next.GO_ON, Next.SKIP) and not verdict.seconds


def _bodies(webhook: Webhook, delivery: Delivery) -> list[bytes]:
    message = message_for(webhook.campaign, delivery)
    if message is None:
        return []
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
    except guard.Refused as refusal:
        return Verdict(Next.STOP, str(refusal))
    except posting.NoAnswer as silence:
        return Verdict(Next.RETRY, str(silence))
    return verdicts.on_answer(answer, webhook.is_discord)


@atomic
def _record(webhook: Webhook, delivery: Delivery, verdict: Verdict, is_last_part: bool) -> None:
    now = timezone.now()
    seconds = verdict.seconds
    values: dict[str, object] = {"is_stopped": verdict.next is Next.STOP}
    if verdict.failure:
        values |= {"failure": verdict.failure, "failed_at": now}
    if verdict.next is Next.RETRY:
        values["tries"] = webhook.tries + 1
        seconds = min(FIRST_WAIT * 2 ** min(webhook.tries, 10), LONGEST_WAIT)
    if verdict.next is Next.GO_ON:
        values |= {"tries": 0, "delivered_at": now}
        if webhook.tries:  # it has got through after all. One that was left out stays on the page
            values["failure"] = ""
    held_until = now + timedelta(seconds=seconds)
    Webhook.objects.filter(pk=webhook.pk).update(held_until=held_until, claimed_until=now, **values)
    row = Delivery.objects.filter(pk=delivery.pk)
    if verdict.next is Next.SKIP or (verdict.next is Next.GO_ON and is_last_part):
        row.delete()
    elif verdict.next is Next.GO_ON:
        row.update(parts_sent=F("parts_sent") + 1)
    if verdict.failure or webhook.tries or delivery.subject == TEST:
        pg_notify.announce(webhook.campaign_id)
