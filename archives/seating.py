"""The importer's seat. The archive's seats are known only once it is in, so the importer starts
in a new one, and may then give that up for one of them."""

from django.db.models import QuerySet

from accounts.models import User
from campaigns import actions
from campaigns.errors import Stale
from campaigns.events import SeatTaken
from campaigns.history.transaction import write
from campaigns.models import Campaign, LogEntry, Role, Seat, SeatClaim
from characters.models import CharacterDraft, SheetNote
from notes.models import Note


def add_founder(campaign: Campaign, user: User) -> Seat:
    return make_founder(Seat(campaign=campaign, name=str(user)), user)


def make_founder(seat: Seat, user: User) -> Seat:
    seat.user = user
    seat.role = Role.GM
    seat.is_founder = True
    seat.deleted_at = None
    seat.save()
    return seat


def unclaimed(campaign: Campaign) -> QuerySet[Seat]:
    return Seat.people(campaign).filter(user=None)


def may_choose(seat: Seat) -> bool:
    """Only from a seat that was made for an import, and of which nothing would be lost."""
    traces = (
        LogEntry.objects.filter(seat=seat),
        Note.everything.filter(author=seat),
        SheetNote.objects.filter(seat=seat),
        CharacterDraft.objects.filter(seat=seat),
    )
    joined = LogEntry.objects.filter(
        campaign=seat.campaign_id, kind=SeatTaken.kind, data__seat=seat.pk
    )
    is_first = not Seat.everything.filter(campaign=seat.campaign_id, pk__lt=seat.pk).exists()
    return seat.is_founder and not (is_first or any(each.exists() for each in (joined, *traces)))


def keep_new_seat(seat: Seat, name: str) -> None:
    with write(seat) as transaction:
        actions.check_room(transaction.campaign, 0)
        actions.check_name(seat, name)
        Seat.objects.filter(pk=seat.pk).update(name=name)


def take_old_seat(seat: Seat, old: Seat) -> None:
    """With its name, PCs and private notes."""
    with write(seat) as transaction:
        old = transaction.fresh(old)
        if old.user_id or not may_choose(seat):
            raise Stale("That seat can no longer be taken.")
        user = seat.user
        assert user
        Seat.objects.filter(pk=seat.pk).delete()
        SeatClaim.objects.filter(seat=old).delete()
        make_founder(old, user)
