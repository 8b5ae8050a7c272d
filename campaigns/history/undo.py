"""Undo and redo of any entry whose changes still stand."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.database.snapshots import snapshot
from campaigns.errors import Stale
from campaigns.events import Corrected
from campaigns.history.bulk_update import BulkUpdate, fields_in
from campaigns.history.changes import Change, Changes, RowRef, by_row, loaded, read, written
from campaigns.history.events import worded
from campaigns.history.replay import Overwritten, Replay
from campaigns.history.transaction import UNDO_DEPTH, CampaignTransaction, write
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign, LogEntry, Seat, SoftDeleteModel
from rules.errors import RuleError

ENTRIES_AT_ONCE = 20  # one can hold megabytes


class Blocked(RuleError):
    """A later change is in the way. If `correctable`, the points can be taken back instead."""

    def __init__(self, entry: LogEntry, blocker: LogEntry | None, correctable: bool) -> None:
        super().__init__("A later change is in the way.")
        self.entry = entry
        self.blocker = blocker
        self.correctable = correctable


@dataclass(frozen=True)
class UndoOption:
    entry: int
    text: str
    kind: str = ""  # of its log event


@prepared
def _last_done(campaign_id: int) -> QuerySet[LogEntry]:
    return _with_changes(campaign_id).filter(undoable=True, undone=None).defer("changes")[:1]


@prepared
def _last_undone(campaign_id: int, after: int) -> QuerySet[LogEntry]:
    entries = _with_changes(campaign_id).filter(undoable=True, undone__gt=after)
    return entries.defer("changes").order_by("-undone")[:1]


def undo_options(campaign: Campaign) -> dict[str, UndoOption | None]:
    """What Undo and Redo would do now. A new action ends the chance to redo."""
    last = next(iter(_last_done(campaign.pk)), None)
    since = last.revision if last else 0
    is_latest_write = since == campaign.revision  # as it is after each beat
    undone = None if is_latest_write else next(iter(_last_undone(campaign.pk, since)), None)
    reader = Viewpoint(campaign, is_gm=True)
    return {
        name: UndoOption(entry.pk, worded(entry, reader).text, entry.kind) if entry else None
        for name, entry in (("undo", last), ("redo", undone))
    }


def undo(seat: Seat, entry: LogEntry) -> None:
    """There may be thousands of rows, so all is worked out before the lock is taken."""
    with snapshot():
        changes = _changes(entry, undone=False)
        dependants = _Dependants(entry, changes)
        dependants.latest()
        backwards = [Change(c.row, c.path, c.after, c.before) for c in reversed(changes.values)]
        replay = Replay(seat, backwards, changes.made, backwards=True)
    with _explained(entry), write(seat) as transaction:
        _check_state(entry, undone=False)
        if blocker := dependants.latest():
            raise _BuiltOn(blocker)
        replay.save(transaction)
        _finish(transaction, entry, undone=transaction.campaign.revision)


def redo(seat: Seat, entry: LogEntry) -> None:
    with snapshot():
        changes = _changes(entry, undone=True)
        needed = changes.needs - changes.rows()
        replay = Replay(seat, changes.values + changes.relied_on, changes.made, backwards=False)
    with _explained(entry), write(seat) as transaction:
        _check_state(entry, undone=True)
        replay.save(transaction)
        for row in loaded(needed).values():
            if row.deleted_at:
                raise RuleError(f"That cannot be redone: its {row._meta.verbose_name} is gone.")
        _finish(transaction, entry, undone=None)


def correct(seat: Seat, entry: LogEntry) -> None:
    """Take back the points that an entry gave or cost, from wherever they stand now."""
    tallies = by_row(_tallies(_changes(entry, undone=False)))

    def corrected(row: SoftDeleteModel) -> dict[str, Any]:
        changes = tallies[RowRef.to(row)]
        row = copy(row)
        for change in changes:
            value = read(row, change.path) + change.before - change.after
            setattr(row, change.path[0], written(row, change.path, value))
        return {change.path[0]: getattr(row, change.path[0]) for change in changes}

    with snapshot():
        update = BulkUpdate(fields_in(tallies), corrected)
        update.rehearse(tallies)
    with write(seat) as transaction:
        _check_state(entry, undone=False)
        if not tallies:
            raise RuleError("That entry changed no points.")
        if _is_corrected(entry):
            raise Stale("That entry has been corrected already.")
        transaction.log(Corrected(entry.pk), entry.secret)
        update.save(transaction, tallies)
        transaction.check()


def _with_changes(campaign_id: int) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(campaign=campaign_id, changes__isnull=False).order_by("-pk")


def _changes(entry: LogEntry, undone: bool) -> Changes:
    entry.refresh_from_db()
    _refuse_unless(entry, undone)
    return Changes.of(entry)


def _check_state(entry: LogEntry, undone: bool) -> None:
    entry.refresh_from_db(fields=["undoable", "undone"])
    _refuse_unless(entry, undone)


def _refuse_unless(entry: LogEntry, undone: bool) -> None:
    if not entry.undoable and entry.changes and not Changes.of(entry):
        raise RuleError("That can no longer be changed: something that it needs is erased.")
    if not entry.undoable:
        raise RuleError(
            f"Only the newest {UNDO_DEPTH} of the GM’s changes can be undone, "
            "and the players’ since then."
        )
    if (entry.undone is not None) != undone:
        raise Stale("That has been redone already." if undone else "That has been undone already.")


class _BuiltOn(Exception):
    def __init__(self, blocker: LogEntry) -> None:
        self.blocker = blocker


@contextmanager
def _explained(entry: LogEntry) -> Iterator[None]:
    """Finding what to say of a refusal reads much of the log, so the lock is let go first."""
    try:
        yield
    except _BuiltOn as built_on:
        raise Blocked(entry, built_on.blocker, _is_correctable(entry)) from None
    except Overwritten as overwritten:
        blocker = _last_to_change(entry, overwritten.change)
        raise Blocked(entry, blocker, _is_correctable(entry)) from None


def _finish(transaction: CampaignTransaction, entry: LogEntry, undone: int | None) -> None:
    transaction.undoable = False
    transaction.campaign.entries.filter(revision=entry.revision).update(undone=undone)
    transaction.check()


def _standing(entry: LogEntry) -> QuerySet[LogEntry]:
    return _with_changes(entry.campaign_id).filter(undone=None).exclude(pk=entry.pk)


def _last_to_change(entry: LogEntry, change: Change) -> LogEntry | None:
    for other in _standing(entry).iterator(ENTRIES_AT_ONCE):
        if any(change.overlaps(theirs) for theirs in Changes.of(other).values):
            return other
    return None


class _Dependants:
    """The entries that correct this one, or rest on a row or a value that it made."""

    def __init__(self, entry: LogEntry, changes: Changes) -> None:
        self.entry = entry
        self.made = set(changes.made)
        self.values = by_row(changes.values)
        self.verdicts: dict[int, bool] = {}

    def latest(self) -> LogEntry | None:
        """Asked again, it reads only the entries that it has not seen."""
        later = _standing(self.entry).filter(pk__gt=self.entry.pk, undoable=True)
        standing = list(later.values_list("pk", flat=True))
        unseen = later.filter(pk__in=[pk for pk in standing if pk not in self.verdicts])
        for other in unseen.iterator(ENTRIES_AT_ONCE):
            self.verdicts[other.pk] = self._depends(other)
        found = next((pk for pk in standing if self.verdicts[pk]), None)
        return later.defer("changes").get(pk=found) if found else None

    def _depends(self, other: LogEntry) -> bool:
        theirs = Changes.of(other)
        if self.made & (theirs.rows() | theirs.needs):
            return True
        for used in theirs.relied_on:
            if any(map(used.overlaps, self.values.get(used.row, ()))):
                return True
        return other.kind == Corrected.kind and other.data["entry"] == self.entry.pk


def _tallies(changes: Changes) -> list[Change]:
    rows = loaded(change.row for change in changes.values)
    return [change for change in changes.values if rows[change.row].is_tally(change.path)]


def _is_correctable(entry: LogEntry) -> bool:
    return entry.undone is None and not _is_corrected(entry) and bool(_tallies(Changes.of(entry)))


def _is_corrected(entry: LogEntry) -> bool:
    corrections = entry.campaign.entries.filter(kind=Corrected.kind, undone=None)
    return corrections.filter(data__entry=entry.pk).exists()
