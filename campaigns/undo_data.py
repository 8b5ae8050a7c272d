"""Keeping Undo true when something that it would need is erased for good."""

from collections.abc import Collection, Iterator
from functools import reduce
from operator import or_
from typing import Any

from django.apps import apps
from django.db.models import CASCADE, Q, TextField
from django.db.models.functions import Cast

from campaigns.database import bulk, steps
from campaigns.database.fields import to_json
from campaigns.history.changes import Change, Changes, RowRef, model_labelled
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Campaign, LogEntry, SoftDeleteModel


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


def with_dependants(model: type[SoftDeleteModel], ids: Collection[int]) -> set[RowRef]:
    """These rows, and the undoable ones that the database will erase along with them."""
    rows = {RowRef(model.stored_label(), pk) for pk in ids}
    for field in _pointers_to(model):
        if field.remote_field.on_delete is CASCADE:
            found = bulk.select(field.model, ["id"], field.name, ids)
            rows |= {RowRef(field.model.stored_label(), pk) for (pk,) in found}
    return rows


def _pointers_to(model: type[SoftDeleteModel]) -> list[Any]:
    undoable = (each for each in apps.get_models() if issubclass(each, SoftDeleteModel))
    fields = (field for each in undoable for field in each._meta.concrete_fields)
    return [field for field in fields if field.related_model is model]


def without(changes: Changes, rows: set[RowRef]) -> Changes:
    """As if these rows had never been."""
    values = (_repointed(each, rows) for each in changes.values if each.row not in rows)
    return Changes(
        values=[each for each in values if each],
        made=[each for each in changes.made if each not in rows],
        relied_on=[each for each in changes.relied_on if each.row not in rows],
        needs=changes.needs - rows,
    )


def _repointed(change: Change, rows: set[RowRef]) -> Change | None:
    """A column that pointed to one of the rows is empty, as the database will leave it."""
    field: Any = model_labelled(change.row.model)._meta.get_field(change.path[0])
    if not (field.related_model and issubclass(field.related_model, SoftDeleteModel)):
        return change
    label = field.related_model.stored_label()
    before, after = (
        None if RowRef(label, pk) in rows else pk for pk in (change.before, change.after)
    )
    if (before, after) == (change.before, change.after):
        return change
    if before == after or field.remote_field.on_delete is CASCADE:
        return None
    return Change(change.row, change.path, before, after)


def leave_out(campaign: Campaign, entry_id: int, rows: set[RowRef]) -> None:
    """The rest of what the entry did can still be undone."""
    with write(campaign) as transaction:
        for entry in campaign.entries.filter(pk=entry_id, undoable=True):
            _store(transaction, [entry_id], without(Changes.of(entry), rows))
    steps.pause()
