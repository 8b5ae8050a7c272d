"""Deleting an account, with what was its alone."""

from django.db.transaction import atomic

from accounts.models import User
from campaigns.history.transaction import write
from campaigns.models import Campaign, Role, Seat
from characters.models import CharacterDraft, SheetNote
from notes.models import Audience, Note


def run_alone(user: User) -> list[Campaign]:
    """Those that would be left without a GM."""
    gms = Seat.objects.filter(role=Role.GM, user__isnull=False)
    shared = gms.exclude(user=user).values("campaign")
    return list(
        Campaign.objects.filter(pk__in=gms.filter(user=user).values("campaign")).exclude(
            pk__in=shared
        )
    )


@atomic
def delete_account(user: User) -> None:
    """The seats stay, unclaimed, so what only this user could read has to go."""
    doomed = run_alone(user)
    for seat in Seat.everything.filter(user=user).select_related("campaign").order_by("campaign"):
        with write(seat.campaign):
            Note.everything.filter(author=seat, audience=Audience.PRIVATE).delete()
            SheetNote.objects.filter(seat=seat).delete()
            CharacterDraft.objects.filter(seat=seat).delete()
    for campaign in doomed:
        campaign.delete()
    user.delete()
