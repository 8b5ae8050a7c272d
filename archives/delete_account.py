"""Deleting an account, with what was its alone."""

from dataclasses import dataclass

from django.db.transaction import atomic

from accounts.models import User
from archives import erasing
from campaigns.actions import pass_on
from campaigns.database import steps
from campaigns.history.transaction import write
from campaigns.models import Campaign, Role, Seat
from characters.models import CharacterDraft, SheetNote
from notes.models import Audience, Note
from rules.errors import RuleError
from rules.wording import listed


@dataclass(frozen=True)
class Bequest:
    """What becomes of a campaign once its founder's account is gone. With no heir it is erased."""

    campaign: Campaign
    heir: Seat | None
    why_not: str

    @property
    def pcs(self) -> list[str]:
        return erasing.pcs_with_owners(self.campaign)

    @property
    def pcs_listed(self) -> str:
        return listed(self.pcs)


def _bequest(founder: Seat) -> Bequest:
    """A guest who lost that one browser could never get in again, with no GM left to approve."""
    campaign = founder.campaign
    gms = Seat.objects.filter(campaign=campaign, role=Role.GM, user__isnull=False)
    others = gms.exclude(pk=founder.pk).select_related("user")
    heir = min(others, key=_is_guest, default=None)
    why_not = ""
    if heir and _is_guest(heir) and not _is_guest(founder):
        first = "bring the campaign back, and then " if campaign.deleted_at else ""
        why_not = (
            f"{campaign} would pass to {heir}, but {heir} is a guest, and would lose it with that "
            f"one browser. First {first}have {heir} add a password, or leave it no co-GM."
        )
    return Bequest(campaign, heir, why_not)


def _is_guest(seat: Seat) -> bool:
    return seat.user is not None and seat.user.is_guest


def bequests(user: User) -> list[Bequest]:
    founded = Seat.reachable().filter(user=user, is_founder=True)
    return [_bequest(seat) for seat in founded.select_related("campaign", "user")]


def run_alone(user: User) -> list[Campaign]:
    """Those that would be left without a GM."""
    return [each.campaign for each in bequests(user) if not each.heir]


def delete_account(user: User) -> None:
    doomed = _leave(user)
    with steps.or_later():
        for campaign in doomed:
            erasing.erase_campaign(campaign.pk)
        steps.give_room_back()


@atomic
def _leave(user: User) -> list[Campaign]:
    """Gives the campaigns that are left to erase.

    In the others the seat stays, unclaimed, so what only this user could read has to go.
    """
    doomed = []
    for seat in Seat.everything.filter(user=user).select_related("campaign").order_by("campaign"):
        with write(seat.campaign) as transaction:
            seat.refresh_from_db()
            if seat.is_founder:
                bequest = _bequest(seat)
                if bequest.why_not:
                    raise RuleError(bequest.why_not)
                if bequest.heir:
                    pass_on(transaction, bequest.heir)
                else:
                    doomed.append(seat.campaign)
                    continue
            Note.everything.filter(author=seat, audience=Audience.PRIVATE).delete()
            SheetNote.objects.filter(seat=seat).delete()
            CharacterDraft.objects.filter(seat=seat).delete()
    for campaign in doomed:
        erasing.condemn(campaign.pk)
    user.delete()
    return doomed
