"""The copies of house entries that a campaign's rows hold.

Rewriting them is not noted for undo. An undo sets the entries back and rewrites the copies again,
so an edit can still be undone after the sheets and the round that hold them have moved on.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from typing import Any

import msgspec
from django.apps import apps
from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from campaigns.database import bulk
from campaigns.database.fields import StateField, to_json
from campaigns.games import AsNow
from campaigns.history.bulk_update import BulkUpdate
from campaigns.history.changes import Change, RowRef
from campaigns.history.transaction import CampaignTransaction
from campaigns.models import Seat, SoftDeleteModel
from characters.sixten.models import HouseRules, StoredEntry
from characters.sixten.rulebook import stored_entries
from rules.sixten.house import checking, copies
from rules.sixten.house.kinds import AnyEntry, by_id, in_lists
from rules.sixten.house.rulebook import HouseEntries

KEYS = ("id", "herb")  # under which state holds an entry's id
FEW_IDS = 10


@cache
def state_fields() -> dict[type[SoftDeleteModel], list[str]]:
    found = {
        model: [each.name for each in model._meta.concrete_fields if isinstance(each, StateField)]
        for model in apps.get_models()
        if issubclass(model, SoftDeleteModel) and model not in (HouseRules, StoredEntry)
    }
    return {model: names for model, names in found.items() if names}


def holding(model: type[SoftDeleteModel], campaign_id: int, ids: Collection[str]) -> QuerySet[Any]:
    """The rows, deleted or not, that may hold one of these entries. None is decoded to tell."""
    texts = {f"{name}_text": Cast(name, TextField()) for name in state_fields()[model]}
    tokens = ids if len(ids) <= FEW_IDS else KEYS
    found = Q(pk__in=[])
    for name in texts:
        for token in tokens:
            # With the opening quote too, SQLite would stop to compare at every string.
            found |= Q(**{f"{name}__contains": f'{token}"'})
    rows = model.everything.filter(**{model.campaign_lookup: campaign_id})
    return rows.alias(**texts).filter(found)


class CopyUpdate:
    """Brings the copies of the entries with these ids into line with `house`.

    Call `rehearse` in a `snapshot` before the `write`, and `save` inside it.
    """

    def __init__(self, campaign_id: int, house: HouseEntries, ids: Collection[str]) -> None:
        self.campaign_id = campaign_id
        self.house = house
        self.ids = ids
        originals = by_id(house)

        def new_values(row: SoftDeleteModel) -> dict[str, Any]:
            names = state_fields()[type(row)]
            return {name: copies.rewritten(getattr(row, name), originals) for name in names}

        reads = {model.stored_label(): names for model, names in state_fields().items()}
        self.update = BulkUpdate(reads, new_values)

    def holders(self) -> list[RowRef]:
        if not self.ids:
            return []
        return [
            RowRef(model.stored_label(), pk)
            for model in state_fields()
            for pk in holding(model, self.campaign_id, self.ids).values_list("pk", flat=True)
        ]

    def rehearse(self, holders: list[RowRef]) -> None:
        self.update.rehearse(holders)

    def save(self, transaction: CampaignTransaction, holders: list[RowRef] | None = None) -> None:
        self.update.save(_unlogged(transaction), self.holders() if holders is None else holders)


def save_entries(transaction: CampaignTransaction, house: HouseEntries) -> None:
    """Makes the campaign's own rows hold just these."""
    wanted = by_id(house)
    for row in StoredEntry.objects.filter(campaign=transaction.campaign):
        if entry := wanted.pop(row.entry.id, None):
            transaction.update(row, held=in_lists([entry]))
        else:
            transaction.delete(row)
    new = [(bulk.stored(StoredEntry, "held", in_lists([entry])),) for entry in wanted.values()]
    transaction.create_many(StoredEntry(campaign=transaction.campaign), ["held"], new)


def _last_known(campaign_id: int, house: HouseEntries) -> dict[str, AnyEntry]:
    """By id, with the removed entries too, as those who have kept one hold it."""
    rows = StoredEntry.everything.filter(campaign=campaign_id, deleted_at__isnull=False)
    removed = {row.entry.id: row.entry for row in rows.order_by("deleted_at")}
    own = by_id(house)
    return by_id(copies.consistent(in_lists((removed | own).values()))) | own if removed else own


def as_now(campaign_id: int) -> AsNow:
    """So that an edit to an entry is not in the way of undoing what gave someone a copy of it."""
    originals = cache(lambda: _last_known(campaign_id, stored_entries(campaign_id)))

    def with_copies_rewritten(row: SoftDeleteModel, state: Any) -> Any:
        return copies.rewritten(state, originals()) if type(row) in state_fields() else state

    return with_copies_rewritten


def after_replay(seat: Seat, changes: Sequence[Change]) -> Callable[[CampaignTransaction], None]:
    """An undo or a redo can change an entry, or put back a copy from before it was changed."""
    before = stored_entries(seat.campaign_id)
    expected = _house_after(before, changes)
    stale = _out_of_line(_last_known(seat.campaign_id, expected), changes)
    ids = copies.changed_ids(before, expected) | stale.keys()
    update = CopyUpdate(seat.campaign_id, in_lists((by_id(expected) | stale).values()), ids)
    update.rehearse(update.holders())

    def finish(transaction: CampaignTransaction) -> None:
        update.save(transaction)
        stored = stored_entries(seat.campaign_id)
        if stored == before:
            return
        # A later entry may hold a copy of the one that was set back, or have taken its name.
        house = copies.consistent(stored)
        with checking.about("That would clash with a later house rule"):
            checking.check_house(house)
        save_entries(_unlogged(transaction), house)
        # Any that have come back, or that another GM has changed meanwhile.
        CopyUpdate(seat.campaign_id, house, copies.changed_ids(expected, house)).save(transaction)

    return finish


def _unlogged(transaction: CampaignTransaction) -> CampaignTransaction:
    return CampaignTransaction(transaction.campaign, transaction.seat)


def _house_after(house: HouseEntries, changes: Sequence[Change]) -> HouseEntries:
    """With the entries that the changes edit. Any that they add or remove are found later."""
    edited: dict[str, AnyEntry] = {}
    for change in changes:
        if change.row.model == StoredEntry.stored_label() and change.path == ("held",):
            edited |= by_id(msgspec.convert(change.after, HouseEntries))
    return copies.consistent(in_lists((by_id(house) | edited).values())) if edited else house


def _out_of_line(entries: dict[str, AnyEntry], changes: Sequence[Change]) -> dict[str, AnyEntry]:
    """Those of which the changes set an unequal copy."""
    if not entries:
        return {}
    originals = to_json(entries)
    held = (each for change in changes for each in _copies_in(change.after))
    ids = {each["id"] for each in held if originals.get(each["id"], each) != each}
    return {key: entries[key] for key in ids}


def _copies_in(value: Any) -> Iterator[dict[str, Any]]:
    """As undo data has them, in plain JSON."""
    if isinstance(value, dict):
        if isinstance(value.get("id"), str):
            yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _copies_in(each)
