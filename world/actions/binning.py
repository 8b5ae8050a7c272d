"""A page goes into the bin alone, or with what lies inside it. What went together returns so."""

from datetime import datetime

from django.db.models import QuerySet

from campaigns.database import steps
from campaigns.history.transaction import write
from campaigns.models import Seat
from notes import access, actions
from notes.models import Note
from notes.nesting import Nesting


def bin_branch(seat: Seat, note: Note) -> int:
    """Gives how many went with it. Other people's notes stay."""
    actions.set_deleted(seat, note, True)
    note.refresh_from_db(fields=["deleted_at"])
    return _mark_inside(seat, note, access.titled(seat), note.deleted_at)


def restore_branch(seat: Seat, note: Note) -> int:
    """Gives how many came back with it."""
    binned_at = note.deleted_at
    actions.set_deleted(seat, note, False)
    together = access.titled(seat, deleted=True).filter(deleted_at=binned_at)
    return _mark_inside(seat, note, together, None)


def _mark_inside(seat: Seat, root: Note, notes: QuerySet[Note], at: datetime | None) -> int:
    notes = notes.filter(author=root.author_id)
    count = 0
    for ids in steps.batches_among(notes, Nesting.of(root.campaign_id).below(root.pk)):
        with write(seat):
            count += notes.filter(pk__in=ids).update(deleted_at=at)
    return count
