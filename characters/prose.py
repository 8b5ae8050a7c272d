"""Characters among notes: the GM's notes on one, links to her, and search."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from campaigns import access
from campaigns.access import GM, seated
from campaigns.door import write
from campaigns.folding import Query
from campaigns.http import posted, seated_page
from campaigns.models import Seat
from campaigns.prepared import prepared
from characters.access import held_by, known
from characters.models import Character, Jotting
from notes.actions import texts_about, write_about
from notes.forms import ProseForm
from notes.links import Index
from notes.models import Part
from notes.search import Hit, excerpt
from notes.targets import Shelf


@prepared
def _names(campaign_id: int, is_gm: bool) -> QuerySet[Character, tuple[int, str]]:
    return known(campaign_id, is_gm).filter(is_extra=False).values_list("pk", "name")


def shelf(seat: Seat) -> Shelf:
    own = set() if seat.is_gm else {each.pk for each in held_by(seat)}
    names = dict(_names(seat.campaign_id, seat.is_gm))
    return Shelf(names, lambda pk: "character" if seat.is_gm or pk in own else "")


def found_jottings(seat: Seat, query: Query) -> Iterator[Hit]:
    jottings = Jotting.objects.filter(seat=seat, character__deleted_at=None)
    for each in () if seat.previewed else jottings.select_related("character"):
        if (seat.is_gm or each.character.is_held_by(seat)) and query.matches(each.text):
            url = each.character.get_absolute_url()
            yield Hit(
                each.character.name, "Your notes on the sheet", url, excerpt(each.text, query)
            )


def about(seat: Seat, character: Character) -> dict[str, Any]:
    index = Index(seat)
    found: dict[str, Any] = {"backlinks": index.backlinks("character", character.pk)}
    if seat.is_gm:
        [note] = texts_about(seat.campaign_id, "character", character.pk, [Part.NOTES]).values()
        found["gm_notes"] = index.html(note)
    return found


@seated(GM)
@never_cache
def edit(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.get(seat, Character, character_id, deleted_too=request.method == "POST")
    texts = texts_about(seat.campaign_id, "character", character.pk, [Part.NOTES])
    form = ProseForm(Index(seat), texts, posted(request))
    if form.is_valid():
        with form.saving():
            with write(seat) as door:
                write_about(seat, "character", door.fresh(character).pk, form.edits)
            return redirect(character)
    context = {"form": form, "subject": character}
    return seated_page(request, seat, "notes/about.html", "characters", context)
