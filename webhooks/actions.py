from collections.abc import Sequence

from django.db.transaction import on_commit
from django.utils import timezone

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from rules.errors import RuleError
from webhooks import discord, sender
from webhooks.collecting import MANY_NOTES, Announced
from webhooks.models import MAX_WEBHOOKS, TEST, Delivery, Subject, Webhook


def add(seat: Seat, address: str, name: str, subjects: Sequence[str]) -> Webhook:
    """It gets only what happens from now on."""
    with write(seat) as transaction:
        others = Webhook.objects.filter(campaign=transaction.campaign)
        if others.filter(address=address).exists():
            raise RuleError("That address is here already.", "address")
        if others.count() >= MAX_WEBHOOKS:
            raise RuleError(f"A campaign has at most {MAX_WEBHOOKS} webhooks. Remove one first.")
        webhook = Webhook(
            campaign=transaction.campaign,
            name=name,
            address=address,
            is_discord=discord.is_webhook(address),
            subjects=list(subjects),
        )
        _skip_to_now(transaction, webhook)
        return webhook


def _skip_to_now(transaction: CampaignTransaction, webhook: Webhook) -> None:
    announced = Announced.now(transaction.campaign)
    webhook.revision = transaction.campaign.revision
    webhook.announced_session = announced.session
    webhook.announced_stamp = announced.stamp
    webhook.save()
    on_commit(sender.wanted.set)


def _fresh(webhook: Webhook) -> Webhook:
    found = Webhook.objects.select_for_update().filter(pk=webhook.pk).first()
    if found is None:
        raise Stale("That webhook has been removed.")
    return found


def choose(seat: Seat, webhook: Webhook, subject: Subject, on: bool) -> None:
    """One at a time, so that a second GM's choice stands. What is turned off no longer waits."""
    with write(seat):
        webhook = _fresh(webhook)
        chosen = {*webhook.subjects, subject} if on else set(webhook.subjects) - {subject}
        webhook.subjects = [each for each in Subject.values if each in chosen]
        webhook.save(update_fields=["subjects"])
        if not on:
            kinds = [subject, MANY_NOTES] if subject is Subject.NOTE else [subject]
            Delivery.objects.filter(webhook=webhook, subject__in=kinds).delete()


def send_test(seat: Seat, webhook: Webhook) -> None:
    """It also ends the wait after a failure. One that had stopped starts again, from now."""
    with write(seat) as transaction:
        webhook = _fresh(webhook)
        waiting = Delivery.objects.filter(webhook=webhook)
        if webhook.is_stopped:
            waiting.delete()
            webhook.is_stopped = False
            webhook.tries = 0
            _skip_to_now(transaction, webhook)
        if webhook.tries:
            webhook.held_until = timezone.now()
        else:
            webhook.failure = ""
        webhook.save()
        if not waiting.filter(subject=TEST).exists():
            Delivery.objects.create(
                webhook=webhook, revision=transaction.campaign.revision, subject=TEST
            )
        on_commit(sender.wanted.set)


def remove(seat: Seat, webhook: Webhook) -> None:
    with write(seat):
        _fresh(webhook).delete()
