from collections.abc import Sequence

from django.db.transaction import on_commit
from django.utils import timezone

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from rules.errors import RuleError
from schedule import next_game
from webhooks import dates, discord, sender
from webhooks.models import MANY_NOTES, MAX_WEBHOOKS, TEST, Delivery, Subject, Webhook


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
    webhook.revision = transaction.campaign.revision
    webhook.save()
    _skip_the_date(transaction, webhook)
    on_commit(sender.wanted.set)


def _skip_the_date(transaction: CampaignTransaction, webhook: Webhook) -> None:
    known = dates.announced(next_game.upcoming(transaction.campaign))
    Webhook.objects.filter(pk=webhook.pk).update(**known)


def _fresh(webhook: Webhook) -> Webhook:
    found = Webhook.objects.select_for_update().filter(pk=webhook.pk).first()
    if found is None:
        raise Stale("That webhook has been removed.")
    return found


def choose(seat: Seat, webhook: Webhook, subject: Subject, on: bool) -> None:
    """One at a time, so that a second GM's choice stands. What is turned off no longer waits."""
    with write(seat) as transaction:
        webhook = _fresh(webhook)
        if on and subject not in webhook.subjects:
            webhook.chosen_at[subject] = transaction.campaign.revision
            if subject is Subject.DATE:
                _skip_the_date(transaction, webhook)
        chosen = {*webhook.subjects, subject} if on else set(webhook.subjects) - {subject}
        webhook.subjects = [each for each in Subject.values if each in chosen]
        webhook.save(update_fields=["subjects", "chosen_at"])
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
        webhook.save(update_fields=["held_until", "failure"])
        if not waiting.filter(subject=TEST).exists():
            Delivery.objects.create(
                webhook=webhook, revision=transaction.campaign.revision, subject=TEST
            )
        on_commit(sender.wanted.set)


def remove(seat: Seat, webhook: Webhook) -> None:
    with write(seat):
        _fresh(webhook).delete()
