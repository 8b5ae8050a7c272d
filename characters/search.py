"""What of the characters a seat can link to, and find."""

from collections.abc import Iterator

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.models import Seat
from campaigns.search_text import SearchQuery
from characters.access import held_by, known
from characters.models import Character, SheetNote
from notes.search import Hit, excerpt
from notes.targets import LinkTargets


@prepared
def _names(campaign_id: int, is_gm: bool) -> QuerySet[Character, tuple[int, str]]:
    return known(campaign_id, is_gm).filter(is_extra=False).values_list("pk", "name")


def link_targets(seat: Seat) -> LinkTargets:
    own = set() if seat.is_gm else {each.pk for each in held_by(seat)}
    names = dict(_names(seat.campaign_id, seat.is_gm))
    return LinkTargets(names, lambda pk: "character" if seat.is_gm or pk in own else "person")


def found_sheet_notes(seat: Seat, query: SearchQuery) -> Iterator[Hit]:
    if seat.previewed:
        return
    notes = SheetNote.objects.filter(seat=seat, character__deleted_at=None)
    for note in notes.select_related("character"):
        character = note.character
        if (seat.is_gm or character.is_held_by(seat)) and query.matches(note.text):
            url = character.get_absolute_url()
            yield Hit(character.name, "Your notes on the sheet", url, excerpt(note.text, query))
