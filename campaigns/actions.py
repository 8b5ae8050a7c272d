"""Campaigns and their seats. Only a seat's removal, return or new name can be undone."""

from itertools import count

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.db.transaction import atomic
from django.utils import timezone

from accounts.models import User, new_token
from campaigns import events, extensions, games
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

NEEDS_ITS_GM = "A campaign cannot do without its GM."


@atomic
def create_campaign(
    user: User, name: str, game: str = DEFAULT_GAME, is_sample: bool = False
) -> Seat:
    campaign = Campaign.objects.create(name=name, game=game, is_sample=is_sample)
    if set_up := games.of(campaign).set_up:
        set_up(campaign)
    return Seat.objects.create(
        campaign=campaign, user=user, role=Role.GM, name=str(user), is_founder=True
    )


def rename_campaign(seat: Seat, name: str) -> None:
    with write(seat) as transaction:
        transaction.campaign.name = name
        transaction.campaign.is_sample = False
        transaction.campaign.save(update_fields=["name", "is_sample"])


def set_backdrop(seat: Seat, backdrop: str) -> None:
    with write(seat) as transaction:
        transaction.campaign.backdrop = backdrop
        transaction.campaign.save(update_fields=["backdrop"])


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
        if not transaction.fresh(seat).is_founder:
            raise RuleError("Only the campaign’s founder can do that.")
        transaction.campaign.deleted_at = timezone.now() if away else None
        transaction.campaign.save(update_fields=["deleted_at"])


def join(campaign: Campaign, user: User, name: str) -> None:
    """Someone who was removed gets that seat again, as a player, and so keeps its notes."""
    with write(campaign) as transaction:
        seats = Seat.objects.filter(campaign=campaign)
        if seats.filter(user=user).exists():
            return
        if not transaction.campaign.inviting:
            raise RuleError("This table is taking no new players. Ask the GM.")
        if _called(name, Seat.claimable(campaign)):
            raise RuleError(
                f"{name} already has a seat here. If that is you, tap your name below.", "name"
            )
        if old := Seat.removed(campaign).filter(user=user).first():
            check_room(campaign, 1)
            transaction.update(old, deleted_at=None, role=Role.PLAYER, name=name)
            transaction.log(events.SeatRestored(old.pk))
        else:
            _add_seat(transaction, Role.PLAYER, name, user)


def _called(name: str, among: QuerySet[Seat]) -> Seat | None:
    return next((seat for seat in among if seat.name.casefold() == name.casefold()), None)


def check_room(campaign: Campaign, more: int) -> None:
    if Seat.objects.filter(campaign=campaign).count() + more > MAX_SEATS:
        raise RuleError(f"This table is full: a campaign has at most {MAX_SEATS} seats.")


def check_name(seat: Seat, name: str) -> None:
    if other := _called(name, Seat.people(seat.campaign_id).exclude(pk=seat.pk)):
        raise RuleError(f"{other} has that name already. Choose another.", "name")


def _add_seat(
    transaction: CampaignTransaction, role: Role, name: str, user: User | None = None
) -> Seat:
    check_room(transaction.campaign, 1)
    seat = Seat.objects.create(campaign=transaction.campaign, user=user, role=role, name=name)
    transaction.log(events.SeatTaken(seat.pk))
    return seat


def claim_seat(wanted: Seat, user: User) -> None:
    with write(wanted.campaign) as transaction:
        if transaction.campaign.unfinished_at:
            raise PermissionDenied("That campaign has been deleted.")
        SeatClaim.objects.filter(user=user, seat__campaign=wanted.campaign).delete()
        SeatClaim.objects.create(seat=wanted, user=user)


def answer_claim(seat: Seat, claim_id: int, approve: bool) -> None:
    """Approval hands over the seat, never the account that held it."""
    with write(seat) as transaction:
        seats = Seat.objects.filter(campaign=transaction.campaign)
        claimable = Seat.claimable(transaction.campaign)
        claim = SeatClaim.current().filter(pk=claim_id, seat__in=claimable).first()
        if claim is None:
            raise Stale("That request has been answered, or has run out.")
        claim.delete()
        if approve:
            if other := seats.filter(user=claim.user).first():
                raise RuleError(f"That device has since joined as {other}. Remove that seat first.")
            seats.filter(pk=claim.seat_id).update(user=claim.user)
            SeatClaim.objects.filter(seat=claim.seat_id).delete()
            _end_what_it_gave_out(claim.seat_id)
            transaction.log(events.SeatHandedOver(claim.seat_id))


def _end_what_it_gave_out(seat_id: int) -> None:
    """Such as tokens. Bringing the seat back does not bring those back."""
    for end in extensions.on_seat_lost:
        end(seat_id)


def remove_seat(seat: Seat, leaver: Seat) -> None:
    """Its PCs and notes still name it, so they are its own again if it comes back."""
    with write(seat) as transaction:
        transaction.delete(transaction.fresh(leaver))
        transaction.log(events.SeatRemoved(leaver.pk))
        check_seats(transaction)


def restore_seat(seat: Seat, removed: Seat) -> None:
    with write(seat) as transaction:
        if removed.role == Role.SCREEN:
            raise RuleError("Pair that TV again, with the code that it shows.")
        if reason := removed.why_not_restore():
            raise RuleError(reason)
        transaction.restore(removed)
        transaction.log(events.SeatRestored(removed.pk))
        check_seats(transaction)


def rename_seat(seat: Seat, renamed: Seat, name: str) -> None:
    with write(seat) as transaction:
        renamed = transaction.fresh(renamed)
        if name != renamed.name:
            check_name(renamed, name)
            transaction.log(events.SeatRenamed(renamed.name, name))
            transaction.update(renamed, name=name)


def check_seats(transaction: CampaignTransaction) -> None:
    """What must hold of the seats that this action, or its undo, has changed."""
    changed = [ref.id for ref in transaction.changes.rows() if ref.model == Seat.stored_label()]
    if not changed:
        return
    for seat in Seat.everything.filter(pk__in=changed):
        if seat.is_founder and (seat.deleted_at or not seat.is_gm):
            raise RuleError(NEEDS_ITS_GM)
        if seat.deleted_at:
            _end_what_it_gave_out(seat.pk)
            continue
        if transaction.changes.touches(seat, "deleted_at"):
            check_room(transaction.campaign, 0)
        others = Seat.claimable(transaction.campaign).exclude(pk=seat.pk)
        if seat.role != Role.SCREEN and (other := _called(seat.name, others)):
            raise RuleError(f"There is another {other} now. Rename that seat first.")


def pass_on(transaction: CampaignTransaction, heir: Seat) -> None:
    """Make another GM the founder."""
    Seat.everything.filter(campaign=transaction.campaign).update(is_founder=False)
    Seat.objects.filter(pk=heir.pk).update(is_founder=True)
    SeatClaim.objects.filter(seat=heir).delete()
    transaction.log(events.FounderChanged(heir.pk))


def set_co_gm(seat: Seat, other: Seat, on: bool) -> None:
    """A co-GM sees and does all that the GM does. Their own PCs and notes stay theirs."""
    with write(seat) as transaction:
        other = transaction.fresh(other)
        role = Role.GM if on else Role.PLAYER
        if other.is_founder and not on:
            raise RuleError(NEEDS_ITS_GM)
        if other.role == Role.SCREEN:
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
        taken = {each.name for each in Seat.objects.filter(campaign=transaction.campaign)}
        names = (f"TV {number}" if number > 1 else "TV" for number in count(1))
        name = next(each for each in names if each not in taken)
        pairing.seat = _add_seat(transaction, Role.SCREEN, name)
        pairing.save()


def unpair_screen(screen: Seat) -> None:
    """The TV has gone to another seat, so no undo could bring it back."""
    with write(screen.campaign) as transaction:
        if Seat.objects.filter(pk=screen.pk).update(deleted_at=timezone.now()):
            transaction.log(events.SeatRemoved(screen.pk))


def show_foe_health(seat: Seat, shown: str) -> None:
    with write(seat) as transaction:
        transaction.campaign.foe_health = shown
        transaction.campaign.save(update_fields=["foe_health"])
