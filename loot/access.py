"""Who may open the text and the picture of what has been given."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.models import Campaign, Role, Seat
from characters.access import held_by
from loot import lots
from loot.lots import Lot
from loot.models import Holding, Loot
from notes.models import Link, Note


def lots_of(seat: Seat) -> Iterator[Lot]:
    """What the stash and a player's own PCs hold."""
    yield from lots.in_stash(seat.campaign)
    for pc in held_by(seat):
        yield from lots.on_sheet(seat.campaign, pc)


def in_use(campaign: Campaign) -> QuerySet[Loot]:
    """For the GM: what lies in a scene or a place outside the bin, and what has been handed out."""
    is_held = Exists(Holding.objects.filter(loot=OuterRef("pk"), number__gt=0))
    in_scene = Q(scene__isnull=False, scene__deleted_at=None)
    at_place = Q(place__isnull=False, place__deleted_at=None)
    return Loot.objects.filter(in_scene | at_place | is_held, campaign=campaign)


def note_of(loot: Loot) -> Note | None:
    """Unless it is in the bin."""
    return loot.note if loot.note and not loot.note.deleted_at else None


def picture_of(loot: Loot) -> int | None:
    """Its own, or else the cover of its note."""
    note = note_of(loot)
    return loot.picture_id or (note.cover_id if note else None)


def pictures_shown(seat: Seat) -> list[int]:
    """With those in the texts, outside their secret passages."""
    given = Holding.objects.filter(campaign=seat.campaign_id, loot__isnull=False, number__gt=0)
    if seat.role == Role.SCREEN or not given.exists():
        return []
    held = [lot.loot for lot in lots_of(seat) if lot.loot]
    notes = [note.pk for note in map(note_of, held) if note]
    links = Link.objects.filter(note__in=notes, kind="picture", secret=False, past=False)
    pictures = [
        *map(picture_of, held),
        *(tie.picture for loot in held for tie in loot.ties if not tie.secret),
        *links.values_list("target", flat=True),
    ]
    return [picture for picture in pictures if picture]
