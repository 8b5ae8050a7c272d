"""Finding what a webhook has yet to send. It reads behind the game, so it slows no tap."""

from collections.abc import Iterator
from itertools import groupby

from django.db.transaction import atomic
from django.utils import timezone

from campaigns import extensions
from campaigns.access import the_table
from campaigns.database.snapshots import snapshot
from campaigns.history.events import Topic, event_of
from campaigns.history.viewpoint import Viewpoint
from notes.access import titled
from notes.models import Milestone, MilestoneKind
from scenes.models import GameSession
from webhooks import dates
from webhooks.models import MANY_NOTES, Delivery, Subject, Webhook

MOST_NOTES = 3  # that are shared at once and sent whole. More go as a list of titles
MOST_WAITING = 1000
LAG = 100  # revisions with nothing to send, after which its place is saved all the same


def collect(webhook_id: int) -> int:
    """Gives the revision that it has looked as far as. With nothing new, nothing is written."""
    with snapshot():
        webhook = Webhook.objects.select_related("campaign").get(pk=webhook_id)
        campaign = webhook.campaign
        found = [*_from_the_log(webhook), *_from_pages(webhook), *_from_dates(webhook)]
    wanted = list(filter(webhook.wants, found))
    if wanted or campaign.revision > webhook.revision + LAG:
        with atomic():
            as_it_was = Webhook.objects.filter(pk=webhook.pk, revision=webhook.revision)
            if as_it_was.update(revision=campaign.revision):  # or another machine has done it
                Delivery.objects.bulk_create(wanted)
                _stop_if_swamped(webhook)
    return campaign.revision


def _stop_if_swamped(webhook: Webhook) -> None:
    if Delivery.objects.filter(webhook=webhook).count() > MOST_WAITING:
        Webhook.objects.filter(pk=webhook.pk).update(
            is_stopped=True,
            failure=f"Over {MOST_WAITING:,} messages were waiting.",
            failed_at=timezone.now(),
        )


def _from_the_log(webhook: Webhook) -> Iterator[Delivery]:
    if not {Subject.ROLL, Subject.ROUND} & set(webhook.subjects):
        return
    campaign = webhook.campaign
    reader = Viewpoint(campaign, is_gm=False)
    types = extensions.event_types
    kinds = [kind for kind, it in types.items() if it.is_roll or it.topic == Topic.ENCOUNTERS]
    new = campaign.entries.filter(revision__gt=webhook.revision, secret=False, undone=None)
    for entry in new.filter(kind__in=kinds).defer("changes").order_by("pk"):
        event = event_of(entry)
        part = event.in_round(reader.as_of(entry))
        subject = Subject.ROLL if event.tells_of_a_roll() else Subject.ROUND
        if subject is Subject.ROLL or (part and part.closes):
            yield Delivery(webhook=webhook, revision=entry.revision, subject=subject, row=entry.pk)


def _from_pages(webhook: Webhook) -> Iterator[Delivery]:
    shared = Milestone.objects.filter(
        campaign=webhook.campaign_id,
        revision__gt=webhook.revision,
        kind=MilestoneKind.SHARED,
        note__in=titled(the_table(webhook.campaign)),
    )
    sessions = GameSession.objects.filter(campaign=webhook.campaign_id, ended__isnull=False)
    recaps = set(sessions.values_list("recap", flat=True))
    rows = shared.order_by("revision", "pk").values_list("revision", "note")
    for revision, group in groupby(rows, key=lambda row: row[0]):
        notes = [note for _, note in group]
        others = [(Subject.NOTE.value, pk) for pk in notes if pk not in recaps]
        messages = [(Subject.RECAP.value, pk) for pk in notes if pk in recaps]
        messages += others if len(others) <= MOST_NOTES else [(MANY_NOTES, 0)]
        for subject, row in messages:
            yield Delivery(webhook=webhook, revision=revision, subject=subject, row=row)


def _from_dates(webhook: Webhook) -> Iterator[Delivery]:
    """One that waits is enough, since it will say how things stand when it goes."""
    waiting = Delivery.objects.filter(webhook=webhook, subject=Subject.DATE)
    if Subject.DATE in webhook.subjects and dates.news_for(webhook) and not waiting.exists():
        yield Delivery(webhook=webhook, revision=webhook.campaign.revision, subject=Subject.DATE)
