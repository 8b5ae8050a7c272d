"""What is set on a page with one tap, outside its editor."""

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaigns.errors import Stale
from campaigns.history.transaction import write
from campaigns.models import Picture, Seat
from notes import access, milestones
from notes.models import Audience, MilestoneKind, Note, PageKind, ThreadStatus
from notes.pictures.access import check_still_there
from rules.errors import RuleError

NEEDED = ("campaign", "page_kind", "author", "audience", "status")


def _editable(seat: Seat, note: Note) -> Note:
    found = access.titled(seat).filter(pk=note.pk).only(*NEEDED).first()
    if found is None:
        raise Stale("That page is in the bin.")
    if not access.may_edit(seat, found):
        raise PermissionDenied("Only the GM can change that page.")
    return found


def set_status(seat: Seat, note: Note, status: ThreadStatus) -> None:
    with write(seat):
        note = _editable(seat, note)
        if note.page_kind != PageKind.THREAD:
            raise RuleError("Only a thread is open, done or failed.")
        changed = Note.objects.filter(pk=note.pk).exclude(status=status)
        now = timezone.now()
        changed.update(status=status, edited_at=now, public_edited_at=now, edited_by=seat)
        if status not in (note.status, ThreadStatus.OPEN) and note.audience == Audience.EVERYONE:
            milestones.reach(note, MilestoneKind.CLOSED)


def set_cover(seat: Seat, note: Note, picture: Picture | None) -> None:
    with write(seat):
        _editable(seat, note)
        if picture:
            check_still_there(picture)
        Note.objects.filter(pk=note.pk).update(cover=picture)
