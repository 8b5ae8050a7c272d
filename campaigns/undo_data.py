"""Keeping Undo true when something that it would need is erased for good."""

from collections.abc import Collection, Iterator
from functools import reduce
from operator import or_

from django.db.models import Q, TextField
from django.db.models.functions import Cast

from campaigns.database import steps
from campaigns.database.fields import to_json
from campaigns.history.changes import Changes, RowRef
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Campaign, LogEntry


def undoable(campaign: Campaign, fields: Collection[str] = ()) -> Iterator[tuple[int, Changes]]:
    """The id and changes of each entry that can be undone or redone, the newest first.

    `fields` spares reading those that name none of these.
    """
    entries = campaign.entries.filter(changes__isnull=False, undoable=True)
    named = reduce(or_, (Q(text__contains=name) for name in fields), Q())
    found = entries.alias(text=Cast("changes", TextField())).filter(named)
    for entry in found.only("campaign", "changes").order_by("-pk").iterator(20):
        yield entry.pk, Changes.of(entry)


def _store(transaction: CampaignTransaction, entries: list[int], changes: Changes) -> None:
    kept = transaction.campaign.entries.filter(pk__in=entries, changes__isnull=False)
    kept.update(changes=to_json(changes), undoable=bool(changes))


def seal(campaign: Campaign, entries: list[int]) -> None:
    """They stay in the log, with nothing left to undo or redo."""
    for ids in steps.batches_among(LogEntry.objects.filter(undoable=True), entries):
        with write(campaign) as transaction:
            _store(transaction, ids, Changes())


def leave_out(campaign: Campaign, entry_id: int, rows: set[RowRef]) -> None:
    """The rest of what the entry did can still be undone."""
    with write(campaign) as transaction:
        for entry in campaign.entries.filter(pk=entry_id, undoable=True):
            changes = Changes.of(entry)
            changes.values = [each for each in changes.values if each.row not in rows]
            changes.needs -= rows
            _store(transaction, [entry_id], changes)
    steps.pause()
