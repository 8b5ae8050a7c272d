"""Undo and redo of any entry whose changes still stand."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.database.prepared import prepared
from campaigns.errors import Stale
from campaigns.events import Corrected
from campaigns.history.changes import Change, Changes, RowRef, read, written
from campaigns.history.events import worded
from campaigns.history.transaction import UNDO_DEPTH, CampaignTransaction, write
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign, LogEntry, Seat, SoftDeleteModel
from rules.errors import RuleError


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
    undone = next(iter(_last_undone(campaign.pk, last.revision if last else 0)), None)
    reader = Viewpoint(campaign, is_gm=True)
    return {
        name: UndoOption(entry.pk, worded(entry, reader).text) if entry else None
        for name, entry in (("undo", last), ("redo", undone))
    }


def undo(seat: Seat, entry: LogEntry) -> None:
    with write(seat) as transaction:
        changes = _changes(entry, undone=False)
        backwards = [Change(c.row, c.path, c.after, c.before) for c in reversed(changes.values)]
        if blocker := _built_on(entry, changes):
            raise Blocked(entry, blocker, _is_correctable(entry))
        _replay(transaction, entry, backwards)
        for ref in changes.made:
            transaction.update(ref.load(), deleted_at=timezone.now())
        _finish(transaction, entry, undone=transaction.campaign.revision)


def redo(seat: Seat, entry: LogEntry) -> None:
    with write(seat) as transaction:
        changes = _changes(entry, undone=True)
        for ref in changes.made:
            transaction.update(ref.load(), deleted_at=None)
        _replay(transaction, entry, changes.values + changes.relied_on)
        for ref in changes.needs - changes.rows():
            row = ref.load()
            if row.deleted_at:
                raise RuleError(f"That cannot be redone: its {row._meta.verbose_name} is gone.")
        _finish(transaction, entry, undone=None)


def correct(seat: Seat, entry: LogEntry) -> None:
    """Take back the points that an entry gave or cost, from wherever they stand now."""
    with write(seat) as transaction:
        tallies = _tallies(_changes(entry, undone=False))
        if not tallies:
            raise RuleError("That entry changed no points.")
        if _is_corrected(entry):
            raise Stale("That entry has been corrected already.")
        transaction.log(Corrected(entry.pk), entry.secret)
        for change in tallies:
            row = change.row.load()
            value = read(row, change.path) + change.before - change.after
            transaction.update(row, **{change.path[0]: written(row, change.path, value)})
        transaction.check()


def _with_changes(campaign_id: int) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(campaign=campaign_id, changes__isnull=False).order_by("-pk")


def _changes(entry: LogEntry, undone: bool) -> Changes:
    entry.refresh_from_db()
    if not entry.undoable and entry.changes and not Changes.of(entry):
        raise RuleError("That can no longer be changed: something that it needs is erased.")
    if not entry.undoable:
        raise RuleError(
            f"Only the newest {UNDO_DEPTH} of the GM’s changes can be undone, "
            "and the players’ since then."
        )
    if (entry.undone is not None) != undone:
        raise Stale("That has been redone already." if undone else "That has been undone already.")
    return Changes.of(entry)


def _replay(transaction: CampaignTransaction, entry: LogEntry, changes: list[Change]) -> None:
    rows: dict[RowRef, SoftDeleteModel] = {
        ref: ref.load() for ref in {change.row for change in changes}
    }
    for change in changes:
        row = rows[change.row]
        if read(row, change.path) != change.before:
            raise Blocked(entry, _last_to_change(entry, change), _is_correctable(entry))
        comes_back = change.path == ("deleted_at",) and change.after is None
        if comes_back and (reason := row.why_not_restore()):
            raise RuleError(reason)
        transaction.update(row, **{change.path[0]: written(row, change.path, change.after)})


def _finish(transaction: CampaignTransaction, entry: LogEntry, undone: int | None) -> None:
    transaction.undoable = False
    transaction.campaign.entries.filter(revision=entry.revision).update(undone=undone)
    transaction.check()


def _standing(entry: LogEntry) -> QuerySet[LogEntry]:
    return _with_changes(entry.campaign_id).filter(undone=None).exclude(pk=entry.pk)


def _last_to_change(entry: LogEntry, change: Change) -> LogEntry | None:
    for other in _standing(entry):
        if any(change.overlaps(theirs) for theirs in Changes.of(other).values):
            return other
    return None


def _built_on(entry: LogEntry, changes: Changes) -> LogEntry | None:
    """The latest entry that corrects this one, or rests on a row or a value that it made."""
    for other in _standing(entry).filter(pk__gt=entry.pk, undoable=True):
        theirs = Changes.of(other)
        if (theirs.rows() | theirs.needs).intersection(changes.made):
            return other
        if any(ours.overlaps(used) for ours in changes.values for used in theirs.relied_on):
            return other
        if other.kind == Corrected.kind and other.data["entry"] == entry.pk:
            return other
    return None


def _tallies(changes: Changes) -> list[Change]:
    return [change for change in changes.values if change.row.load().is_tally(change.path)]


def _is_correctable(entry: LogEntry) -> bool:
    return entry.undone is None and not _is_corrected(entry) and bool(_tallies(Changes.of(entry)))


def _is_corrected(entry: LogEntry) -> bool:
    corrections = entry.campaign.entries.filter(kind=Corrected.kind, undone=None)
    return corrections.filter(data__entry=entry.pk).exists()
