"""The players to whom a GM can whisper, by the names that the table uses."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.database.prepared import prepared
from campaigns.models import Campaign, Role, Seat
from characters.access import shown_pcs
from rules.wording import listed, set_apart
from whispers.models import Whisper


@dataclass(frozen=True)
class Listener:
    id: int  # the seat's
    name: str
    pcs: tuple[int, ...]
    status: str  # of the GM's whispers: "", "sent" or "seen"


@prepared
def _players(campaign_id: int) -> QuerySet[Seat, tuple[int, str, bool, bool]]:
    sent = Whisper.objects.filter(player=OuterRef("pk"), is_from_player=False)
    players = Seat.objects.filter(campaign=campaign_id, role=Role.PLAYER)
    return players.values_list("pk", "name", Exists(sent), Exists(sent.filter(seen=False)))


def listeners(campaign: Campaign) -> list[Listener]:
    return campaign.once("listeners", _listeners, campaign)


def _listeners(campaign: Campaign) -> list[Listener]:
    living = [pc for pc in shown_pcs(campaign) if not pc.sheet.fate]
    found = []
    for pk, name, any_sent, any_unseen in _players(campaign.pk):
        pcs = [pc for pc in living if (pc.lent_to_id if pc.is_lent else pc.seat_id) == pk]
        player = set_apart(name)
        names = listed(set_apart(pc.name) for pc in pcs)
        seen = "seen" if any_sent else ""
        found.append(
            Listener(
                id=pk,
                name=f"{names} ({player})" if pcs and names != player else player,
                pcs=tuple(pc.pk for pc in pcs),
                status="sent" if any_unseen else seen,
            )
        )
    return found
