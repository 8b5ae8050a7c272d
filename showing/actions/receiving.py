"""What reaches a player, and is read."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from campaigns.database import bulk
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Campaign, Role, Seat
from notes.models import Audience, Note
from scenes.models import Appearance
from showing import access
from showing.models import Progress, Receipt, Slide, Sort
from world.actions.arranging import readerships


def follow_sharing(
    seat: Seat, notes: QuerySet[Note], audience: Audience, readers: Collection[int]
) -> None:
    """Before these get new readers: a dot for whoever gains one, and no trace for the rest."""
    seats = Seat.objects.filter(campaign=seat.campaign_id, role=Role.PLAYER)
    players = set(seats.exclude(pk=seat.pk).values_list("pk", flat=True))

    def reading(audience: Audience, chosen: Collection[int]) -> set[int]:
        if audience == Audience.CHOSEN:
            return players & set(chosen)
        return players if audience == Audience.EVERYONE else set()

    after = reading(audience, readers)
    if audience != Audience.EVERYONE:
        Receipt.objects.filter(note__in=notes).exclude(seat__in=after).delete()
        Slide.objects.filter(note__in=notes).delete()
    gained = [
        (note, player)
        for note, before in sorted(readerships(notes).items())
        for player in sorted(after - reading(*before))
    ]
    like = Receipt(campaign_id=seat.campaign_id, sort=Sort.NOTE, progress=Progress.SHARED)
    bulk.insert(like, ["note", "seat"], gained)


def _mark_read(seat: Seat, which: Q) -> None:
    """With nothing to mark there is no write, and so no frame for the others."""
    waiting = access.unread(seat).filter(which).values("pk")
    if not waiting.exists():
        return
    with write(seat):
        rows = Receipt.objects.filter(pk__in=waiting)
        rows.filter(progress=Progress.SHARED).delete()
        rows.update(progress=Progress.READ)


def read_page(seat: Seat, note_id: int) -> None:
    """A page has its map on it, and a map leads to its page."""
    _mark_read(seat, Q(note=note_id))


def read_person(seat: Seat, character_id: int) -> None:
    _mark_read(seat, Q(character=character_id))


def read_by_key(seat: Seat, key: str) -> None:
    sights = access.unread(seat).filter(note=None)
    _mark_read(seat, Q(pk__in=[each.pk for each in sights if each.subject.key == key]))


def read_all(seat: Seat) -> None:
    _mark_read(seat, Q())


def put_off(seat: Seat, key: str) -> None:
    """The popup goes, and the dot stays."""
    with write(seat):
        arriving = Receipt.objects.filter(seat=seat, progress=Progress.ARRIVING)
        named = [each.pk for each in arriving if each.subject.key == key]
        arriving.filter(pk__in=named).update(progress=Progress.UNREAD)


def make_way_for_a_fight(transaction: CampaignTransaction, scene_id: int) -> None:
    """A popup would lie over the dice of those who are in it. Its dot stays."""
    cast = Appearance.objects.filter(scene=scene_id, present=True)
    owners = Q(seat__in=cast.values("character__seat"))
    borrowers = Q(seat__in=cast.values("character__lent_to"))
    arriving = Receipt.objects.filter(campaign=transaction.campaign, progress=Progress.ARRIVING)
    arriving.filter(owners | borrowers).update(progress=Progress.UNREAD)


def let_go_of_erased_pictures(campaign: Campaign) -> None:
    """Or these rows would keep them in the database."""
    erased = Q(campaign=campaign, picture__deleted_at__isnull=False, picture__name="")
    for model in (Receipt, Slide):
        if model.objects.filter(erased).exists():
            model.objects.filter(erased).delete()
