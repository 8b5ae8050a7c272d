"""Changing thousands of rows in a `write` without holding the lock while that is worked out."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from campaigns.database import bulk
from campaigns.errors import Stale
from campaigns.history.changes import Change, Changes, RowRef, ids_by_model, loaded, model_labelled
from campaigns.history.transaction import CampaignTransaction
from campaigns.models import Campaign, SoftDeleteModel


def fields_in(changes: Mapping[RowRef, list[Change]]) -> dict[str, set[str]]:
    """The names of the fields that they change, by the label of each model."""
    names: dict[str, set[str]] = defaultdict(set)
    for ref, own in changes.items():
        names[ref.model].update(change.path[0] for change in own)
    return names


class RowSearch:
    """Rows that take long to find. Make it in a `snapshot`, before the `write`."""

    def __init__(self, campaign_id: int, find: Callable[[], list[RowRef]]) -> None:
        self._find = find
        self._revision = Campaign.objects.filter(pk=campaign_id).values_list("revision").first()
        self.found = find()

    def at_start_of(self, transaction: CampaignTransaction) -> list[RowRef]:
        """They are looked for again only if someone has written meanwhile."""
        is_current = self._revision == (transaction.campaign.revision - 1,)
        return self.found if is_current else self._find()


class _Outcome(NamedTuple):
    """What is to become of one row."""

    read: bulk.Values  # what it held when that was worked out
    names: tuple[str, ...]  # of the fields that change
    values: bulk.Values
    changes: Changes


class BulkUpdate:
    """Call `rehearse` before the `write`, and `save` inside it.

    `new_values` gives a row's new values by field. It may depend on no fields but those that it
    `reads`, since it is asked again only for the rows in which one of those has changed meanwhile.
    """

    def __init__(
        self, reads: Mapping[str, Collection[str]], new_values: Callable[[Any], dict[str, Any]]
    ) -> None:
        self.reads = {label: ["id", *names] for label, names in reads.items()}
        self.new_values = new_values
        self._outcomes: dict[RowRef, _Outcome] = {}

    def rehearse(self, refs: Collection[RowRef]) -> None:
        """In a `snapshot`, so that the rows are read in one state."""
        now = {
            RowRef(label, read[0]): read
            for label, ids in ids_by_model(refs).items()
            for read in bulk.select(model_labelled(label), self.reads[label], "id", ids)
        }
        if any(ref not in now for ref in refs):
            raise Stale("Part of that has just been erased from the bin. Try again, for the rest.")
        known = self._outcomes
        stale = [ref for ref in refs if ref not in known or known[ref].read != now[ref]]
        rows = loaded(stale)
        for ref in stale:
            known[ref] = self._outcome(rows[ref], now[ref])

    def _outcome(self, row: SoftDeleteModel, read: bulk.Values) -> _Outcome:
        wanted = self.new_values(row)
        changed = {name: value for name, value in wanted.items() if getattr(row, name) != value}
        changes = Changes()
        for name, value in changed.items():
            if name not in row.outside_undo:
                changes.note(row, name, getattr(row, name), value)
        values = (bulk.stored(type(row), name, value) for name, value in changed.items())
        return _Outcome(read, tuple(changed), (*values, row.pk), changes)

    def save(self, transaction: CampaignTransaction, refs: Collection[RowRef]) -> None:
        self.rehearse(refs)
        statements = defaultdict(list)
        for ref in refs:
            outcome = self._outcomes[ref]
            if outcome.names:
                statements[ref.model, outcome.names].append(outcome.values)
                transaction.changes.values += outcome.changes.values
                transaction.changes.needs |= outcome.changes.needs
        for (label, names), rows in statements.items():
            bulk.update(model_labelled(label), names, rows)
