"""When a note was last edited, and when its readers last saw it change.

A player's lists go by the second, or their order would tell that a secret had been written.
"""

import re

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Seat
from notes import derived, passages
from notes.models import Audience, Note

_OPEN_FIELDS = ("title", "tags", "page_kind", "icon", "backdrop", "status", "dated")
_LEFT_BY_A_SECRET = re.compile(r"[\s>]+")


def _for_players(note: Note) -> str:
    return _LEFT_BY_A_SECRET.sub("", passages.public(note.text) + derived.known_text(note))


def differs_openly(before: Note, note: Note) -> bool:
    """Its parent is left out, since that may be a secret page."""
    return any(getattr(before, name) != getattr(note, name) for name in _OPEN_FIELDS)


def mark_edited(seat: Seat, note: Note, before: Note | None) -> None:
    """For a note that holds its new values, and is about to be saved."""
    note.edited_at = timezone.now()
    note.edited_by_id = seat.pk
    if (
        before is None
        or not note.is_gms
        or differs_openly(before, note)
        or _for_players(before) != _for_players(note)
    ):
        note.public_edited_at = note.edited_at


def before_sharing(notes: QuerySet[Note]) -> None:
    """What no player could read is new to them, and when it was prepared is none of their business.

    Any other change of readers leaves the time, or it would tell those who read it already.
    """
    notes.filter(author=None, audience=Audience.GM).update(public_edited_at=timezone.now())


def newest_first(seat: Seat) -> str:
    """To order notes by."""
    return "-edited_at" if seat.is_gm else "-public_edited_at"
