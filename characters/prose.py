"""Characters among notes: the GM's notes on one, links to her, and search."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from campaigns import access
from campaigns.access import GM, seated
from campaigns.door import write
from campaigns.folding import Query
from campaigns.http import posted, seated_page
from campaigns.models import Seat
from characters.access import held_by, known_to
from characters.models import Character, Jotting
from notes.actions import texts_about, write_about
from notes.forms import ProseForm
from notes.links import Index
from notes.models import Part
from notes.search import Hit, excerpt
from notes.targets import Target


def targets(seat: Seat) -> Iterator[Target]:
    own = set() if seat.is_gm else {each.pk for each in held_by(seat)}
    for pk, name in known_to(seat).filter(is_extra=False).values_list("pk", "name"):
        route = "character" if seat.is_gm or pk in own else ""
        yield Target("character", pk, name, route, seat.campaign_id)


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
