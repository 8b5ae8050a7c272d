"""Whispers that wait for a seat, over whatever page it has open."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.models import Seat
from campaigns.web.context import Panel
from whispers.listeners import listeners
from whispers.models import MAX_LENGTH, Whisper


@dataclass(frozen=True)
class WhisperCard(Panel):
    """All that waits from one side, so that a second whisper does not push the first away."""

    template = "whispers/_card.html"
    max_length = MAX_LENGTH

    player: int
    heading: str
    texts: list[str]
    newest: int  # its number
    reports_seen: bool  # not when a GM is looking through the player's eyes


@prepared
def _waiting(campaign_id: int) -> QuerySet[Whisper]:
    return Whisper.objects.filter(campaign=campaign_id, dismissed=False)


def unread(seat: Seat, section: str) -> Iterator[WhisperCard]:
    by_player = defaultdict(list)
    for whisper in seat.campaign.once("whispers", _waiting, seat.campaign_id):
        if whisper.is_for(seat):
            by_player[whisper.player_id].append(whisper)
    if not by_player:
        return
    for player, heading in _headings(seat).items():
        if whispers := by_player.get(player):
            yield WhisperCard(
                player=player,
                heading=heading,
                texts=[each.text for each in whispers],
                newest=whispers[-1].number,
                reports_seen=not (whispers[-1].seen or seat.previewed),
            )


def _headings(seat: Seat) -> dict[int, str]:
    if seat.is_gm:
        return {each.id: f"{each.name} whispers" for each in listeners(seat.campaign)}
    return {seat.pk: "The GM whispers, only to you"}
