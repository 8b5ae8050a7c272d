"""Who may open the text and the picture of what has been given."""

from collections.abc import Iterator

from campaigns.models import Seat
from characters.access import held_by
from loot import lots
from loot.game import has_loot
from loot.lots import Lot
from loot.models import Holding, Loot


def lots_of(seat: Seat) -> Iterator[Lot]:
    """What the stash and a player's own PCs hold."""
    yield from lots.in_stash(seat.campaign)
    for pc in held_by(seat):
        yield from lots.on_sheet(seat.campaign, pc)


def picture_of(loot: Loot) -> int | None:
    """Its own, or else the cover of its note."""
    has_note = loot.note is not None and not loot.note.deleted_at
    return loot.picture_id or (loot.note.cover_id if loot.note and has_note else None)


def pictures_shown(seat: Seat) -> list[int]:
    given = Holding.objects.filter(campaign=seat.campaign_id, loot__isnull=False, number__gt=0)
    if not (has_loot(seat.campaign) and given.exists()):
        return []
    pictures = (picture_of(lot.loot) for lot in lots_of(seat) if lot.loot)
    return [picture for picture in pictures if picture]
