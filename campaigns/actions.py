"""Campaigns and their seats. None of this can be undone from the log."""

from django.db.transaction import atomic
from django.utils import timezone

from accounts.models import User, new_token
from campaigns import events
from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import (
    DEFAULT_GAME,
    MAX_SEATS,
    WAIT,
    Campaign,
    Pairing,
    Role,
    Seat,
    SeatClaim,
    new_code,
)
from rules.errors import RuleError


@atomic
def create_campaign(user: User, name: str, game: str = DEFAULT_GAME) -> Seat:
    campaign = Campaign.objects.create(name=name, game=game)
    return Seat.objects.create(campaign=campaign, user=user, role=Role.GM, name=str(user))


def rename_campaign(seat: Seat, name: str) -> None:
    with write(seat) as transaction:
        transaction.campaign.name = name
        transaction.campaign.save(update_fields=["name"])


def set_inviting(seat: Seat, on: bool) -> None:
    with write(seat) as transaction:
        transaction.campaign.inviting = on
        transaction.campaign.save(update_fields=["inviting"])


def reset_invitation(seat: Seat) -> None:
    """Those who have a seat keep it. Whoever was asking for one has to ask again."""
    with write(seat) as transaction:
        transaction.campaign.invitation = new_token()
        transaction.campaign.save(update_fields=["invitation"])
        SeatClaim.objects.filter(seat__campaign=transaction.campaign).delete()


def put_away(seat: Seat, away: bool) -> None:
    """Nobody can open it meanwhile, and nothing of it is lost."""
    with write(seat) as transaction:
        if not seat.is_founder:
            raise RuleError("Only the campaign’s founder can do that.")
        transaction.campaign.deleted_at = timezone.now() if away else None
        transaction.campaign.save(update_fields=["deleted_at"])


def join(campaign: Campaign, user: User, name: str) -> None:
    with write(campaign) as transaction:
        seats = Seat.objects.filter(campaign=campaign)
        if seats.filter(user=user).exists():
            return
        if not transaction.campaign.inviting:
            raise RuleError("This table is taking no new players. Ask the GM.")
        if any(seat.name.casefold() == name.casefold() for seat in seats.filter(role=Role.PLAYER)):
            raise RuleError(
                f"{name} already has a seat here. If that is you, tap your name below.", "name"
            )
        _add_seat(transaction, Role.PLAYER, name, user)


def _add_seat(
    transaction: CampaignTransaction, role: Role, name: str, user: User | None = None
) -> Seat:
    if Seat.objects.filter(campaign=transaction.campaign).count() >= MAX_SEATS:
        raise RuleError(f"This table is full: a campaign has at most {MAX_SEATS} seats.")
    seat = Seat.objects.create(campaign=transaction.campaign, user=user, role=role, name=name)
    transaction.log(events.SeatTaken(seat.pk))
    return seat


def claim_seat(wanted: Seat, user: User) -> None:
    with write(wanted.campaign):
        SeatClaim.objects.filter(user=user, seat__campaign=wanted.campaign).delete()
        SeatClaim.objects.create(seat=wanted, user=user)


def answer_claim(seat: Seat, claim_id: int, approve: bool) -> None:
    """Approval hands over the seat, never the account that held it."""
    with write(seat) as transaction:
        seats = Seat.objects.filter(campaign=transaction.campaign)
        claim = SeatClaim.current().filter(pk=claim_id, seat__in=seats).first()
        if claim is None:
            raise Stale("That request has been answered, or has run out.")
        claim.delete()
        if approve:
            if other := seats.filter(user=claim.user).first():
                raise RuleError(f"That device has since joined as {other}. Remove that seat first.")
            seats.filter(pk=claim.seat_id).update(user=claim.user)
            SeatClaim.objects.filter(seat=claim.seat_id).delete()
            transaction.log(events.SeatHandedOver(claim.seat_id))


def remove_seat(seat: Seat, leaver: Seat) -> None:
    with write(seat) as transaction:
        if transaction.fresh(leaver).is_founder:
            raise RuleError("A campaign cannot do without its GM.")
        Seat.objects.filter(pk=leaver.pk).update(deleted_at=timezone.now())
        transaction.log(events.SeatRemoved(leaver.pk))


def set_co_gm(seat: Seat, other: Seat, on: bool) -> None:
    """A co-GM sees and does all that the GM does. Their own PCs and notes stay theirs."""
    with write(seat) as transaction:
        other = transaction.fresh(other)
        role = Role.GM if on else Role.PLAYER
        if other.is_founder or other.role == Role.SCREEN:
            raise RuleError("That seat stays as it is.")
        if other.role != role:
            Seat.objects.filter(pk=other.pk).update(role=role)
            transaction.log(events.CoGmChanged(other.pk, on))


@atomic
def new_pairing() -> Pairing:
    Pairing.objects.filter(created_at__lt=timezone.now() - WAIT, seat=None).delete()
    while Pairing.objects.filter(code=(code := new_code() + new_code()[:2])).exists():
        pass
    return Pairing.objects.create(code=code)


def pair_screen(seat: Seat, code: str) -> None:
    with write(seat) as transaction:
        pairing = Pairing.current().select_for_update().filter(code=code, seat=None).first()
        if pairing is None:
            raise RuleError("No TV is showing that code. Check it against the screen.", "code")
        earlier = Seat.everything.filter(campaign=transaction.campaign, role=Role.SCREEN).count()
        pairing.seat = _add_seat(transaction, Role.SCREEN, f"TV {earlier + 1}" if earlier else "TV")
        pairing.save()


def show_foe_health(seat: Seat, shown: str) -> None:
    with write(seat) as transaction:
        transaction.campaign.foe_health = shown
        transaction.campaign.save(update_fields=["foe_health"])
