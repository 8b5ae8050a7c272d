"""Characters among notes: the GM's notes on one, links to her, and search."""

from typing import Any

from campaigns.models import Seat
from characters.models import Character
from notes.actions import texts_about
from notes.links import LinkIndex
from notes.models import Part


def about(seat: Seat, character: Character) -> dict[str, Any]:
    index = LinkIndex(seat)
    found: dict[str, Any] = {"backlinks": index.backlinks("character", character.pk)}
    if seat.is_gm:
        [note] = texts_about(seat.campaign_id, "character", character.pk, [Part.NOTES]).values()
        found["gm_notes"] = index.html(note)
    return found
