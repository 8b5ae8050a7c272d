from collections.abc import Collection

from django.db.models import Max, QuerySet
from django.utils import timezone

from campaigns.errors import Stale
from campaigns.history.transaction import write
from campaigns.models import Role, Seat
from rules.errors import RuleError
from scenes.models import Scene, Status
from whispers.events import QuickNote
from whispers.models import Whisper

MOST_WAITING = 20  # from one side, until the other dismisses some


def note_for_recap(seat: Seat, text: str) -> None:
    with write(seat) as transaction:
        in_play = Scene.objects.filter(campaign=seat.campaign_id, status=Status.OPEN)
        watched = in_play.order_by("watched").values_list("pk", flat=True).last()
        transaction.log(QuickNote(text, watched), secret=True)


def whisper_to(seat: Seat, player_ids: Collection[int], text: str) -> list[Seat]:
    """Each gets a copy, and does not learn who else did."""
    if not player_ids:
        raise RuleError("Choose whom to whisper to.", "to")
    with write(seat):
        at_table = Seat.objects.filter(campaign=seat.campaign_id, role=Role.PLAYER)
        players = [each for each in at_table if each.pk in player_ids]
        if len(players) < len(set(player_ids)):
            raise Stale("One of those is no longer a player here, so nothing was sent.")
        for player in players:
            _send(player, text, is_from_player=False)
        return players


def whisper_to_gm(seat: Seat, text: str) -> None:
    with write(seat):
        _send(seat, text, is_from_player=True)


def reply(seat: Seat, player: Seat, number: int, text: str) -> None:
    with write(seat):
        if not Seat.objects.filter(pk=player.pk, role=Role.PLAYER).exists():
            raise Stale(f"{player} is no longer a player here, so nothing was sent.")
        _send(player, text, is_from_player=not seat.is_gm)
        _on_card(seat, player, number).update(seen=True, dismissed=True)


def _send(player: Seat, text: str, is_from_player: bool) -> None:
    waiting = Whisper.objects.filter(player=player, is_from_player=is_from_player, dismissed=False)
    if waiting.count() >= MOST_WAITING:
        who = "The GM" if is_from_player else player
        raise RuleError(f"{who} has {MOST_WAITING} of your whispers waiting, which is the limit.")
    last = Whisper.everything.filter(player=player).aggregate(last=Max("number", default=0))["last"]
    Whisper.objects.create(
        campaign_id=player.campaign_id,
        player=player,
        number=last + 1,
        is_from_player=is_from_player,
        text=text,
    )


def mark_seen(seat: Seat, player: Seat, number: int) -> None:
    unseen = _on_card(seat, player, number).filter(seen=False)
    if unseen.exists():  # each of a seat's pages says so
        with write(seat):
            unseen.update(seen=True)


def dismiss(seat: Seat, player: Seat, number: int) -> None:
    with write(seat):
        _on_card(seat, player, number).update(seen=True, dismissed=True)


def _on_card(seat: Seat, player: Seat, number: int) -> QuerySet[Whisper]:
    """Those up to `number`, since a later one may have come after the card was drawn."""
    waiting = Whisper.objects.filter(player=player, is_from_player=seat.is_gm, dismissed=False)
    return waiting.filter(number__lte=number)


def take_back(seat: Seat, player: Seat, number: int) -> bool:
    """Gives whether it had been seen. Its words go for good."""
    with write(seat):
        own = Whisper.objects.filter(player=player, number=number, is_from_player=not seat.is_gm)
        whisper = own.first()
        if whisper is None:
            raise Stale("That whisper is no longer there.")
        own.update(deleted_at=timezone.now(), text="")
        return whisper.seen
