"""Setting the values that an undo or a redo goes back or forward to."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from django.utils import timezone

from campaigns import extensions, games
from campaigns.database.fields import to_json
from campaigns.games import AsNow
from campaigns.history.bulk_update import BulkUpdate, fields_in
from campaigns.history.changes import Change, RowRef, by_row, inside, loaded, written
from campaigns.history.transaction import CampaignTransaction
from campaigns.models import Seat, SoftDeleteModel
from rules.errors import RuleError


class Overwritten(Exception):
    """A value no longer is what the change expects to find."""

    def __init__(self, change: Change) -> None:
        self.change = change


def _holds(row: SoftDeleteModel, fields: dict[str, Any], change: Change, as_now: AsNow) -> bool:
    """Whether the value is as the change found it.

    An older Countup noted state without the fields that it has gained since, and a house rule may
    have been edited since. So where the two differ they are compared as they would be read now.
    """
    found = inside(fields, change.path)
    if found == change.before:
        return True
    if not isinstance(found, dict | list):
        return False
    name = change.path[0]
    expected = {name: to_json(fields[name])}
    inside(expected, change.path[:-1])[change.path[-1]] = change.before
    try:
        noted, present = (written(row, (name,), each[name]) for each in (expected, fields))
    except msgspec.ValidationError:  # the rest of the state has moved on too far for it
        return False
    return bool(noted == present or as_now(row, noted) == as_now(row, present))


class _NewValues:
    """Apart from `Replay`, since collecting a large cycle of references stops every thread."""

    def __init__(
        self, changes: Sequence[Change], made: Sequence[RowRef], backwards: bool, as_now: AsNow
    ) -> None:
        self.changes = by_row(changes)
        self.made = set(made)
        self.backwards = backwards
        self.as_now = as_now
        self.now = timezone.now()

    def of(self, row: SoftDeleteModel) -> dict[str, Any]:
        ref = RowRef.to(row)
        changes = self.changes.get(ref, ())
        fields = {name: to_json(getattr(row, name)) for name in {c.path[0] for c in changes}}
        if ref in self.made and not self.backwards:
            fields["deleted_at"] = None
        for change in changes:
            if not _holds(row, fields, change, self.as_now):
                raise Overwritten(change)
            # A copy, since a later change may reach inside it.
            inside(fields, change.path[:-1])[change.path[-1]] = to_json(change.after)
        values = {name: written(row, (name,), fields[name]) for name in sorted(fields)}
        if ref in self.made and self.backwards:
            values["deleted_at"] = self.now
        return values


class Replay:
    """It is made before the campaign is locked, in a `snapshot`, and does there all that it can.

    The rows that the action `made` go away after its `changes`, or come back before them.
    """

    def __init__(
        self, seat: Seat, changes: Sequence[Change], made: Sequence[RowRef], backwards: bool
    ) -> None:
        as_now = games.of(seat.campaign).as_now(seat.campaign_id)
        new_values = _NewValues(changes, made, backwards, as_now)
        self.rows = list(dict.fromkeys([*new_values.changes, *made]))
        reads = fields_in(new_values.changes)
        for ref in made:
            reads[ref.model].add("deleted_at")
        self.update = BulkUpdate(reads, new_values.of)
        self.returning = [
            change.row
            for change in changes
            if change.path == ("deleted_at",) and change.after is None
        ]
        with suppress(Overwritten):  # it counts only if it is still so under the lock
            self.update.rehearse(self.rows)
        self.sequels = [prepare(seat, changes) for prepare in extensions.replays]

    def save(self, transaction: CampaignTransaction) -> None:
        for row in loaded(self.returning).values():
            if row.deleted_at and (reason := row.why_not_restore()):
                raise RuleError(reason)
        self.update.save(transaction, self.rows)
        for sequel in self.sequels:
            sequel(transaction)
