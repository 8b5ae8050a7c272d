"""Who may read and change which note."""

from django.db.models import Q, QuerySet

from campaigns.models import Seat
from notes.models import Audience, Note, NoteVersion, PageKind
from notes.targets import LinkTargets


def readable(seat: Seat, deleted: bool = False) -> QuerySet[Note]:
    """Not even a GM who views the table as a player reads that player's private notes."""
    unprivate = ~Q(audience=Audience.PRIVATE)
    own = Q(author=seat) & unprivate if seat.previewed else Q(author=seat)
    if seat.is_gm:
        others = unprivate
    else:
        chosen = Note.readers.through.objects.filter(seat=seat).values("note")
        others = Q(audience=Audience.EVERYONE) | Q(audience=Audience.CHOSEN, pk__in=chosen)
    return Note.everything.filter(
        own | others, campaign=seat.campaign_id, deleted_at__isnull=not deleted
    )


def titled(seat: Seat, deleted: bool = False) -> QuerySet[Note]:
    return readable(seat, deleted).filter(subject=None)


def may_edit(seat: Seat, note: Note) -> bool:
    """What a player shares, all who can read it can add to."""
    return seat.is_gm or not note.is_gms


def may_share(seat: Seat, note: Note) -> bool:
    return seat.is_gm if note.is_gms else note.author_id == seat.pk


def may_delete(seat: Seat, note: Note) -> bool:
    return seat.is_gm or note.author_id == seat.pk


def versions(seat: Seat, note: Note) -> QuerySet[NoteVersion]:
    """For a seat that may edit it. Sharing a note does not share what it used to say."""
    earlier = NoteVersion.objects.filter(note=note)
    return earlier if may_share(seat, note) else earlier.filter(for_author=False)


def link_targets(seat: Seat) -> LinkTargets:
    rows = list(titled(seat).order_by("pk").values_list("pk", "title", "parent", "page_kind"))
    labels = dict(PageKind.choices)
    return LinkTargets(
        names={pk: title for pk, title, _, _ in rows},
        route=lambda _: "note",
        parents={pk: parent for pk, _, parent, _ in rows if parent},
        sorts={pk: str(labels[kind]) for pk, _, _, kind in rows},
    )
