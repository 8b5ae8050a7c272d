"""The editor for the GM's notes on a character."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from campaigns import access
from campaigns.access import GM, seated
from campaigns.history.transaction import write
from campaigns.models import Seat
from campaigns.web.responses import posted, seated_page
from characters.models import Character
from notes.actions import texts_about, write_about
from notes.forms import LongTextForm
from notes.links import LinkIndex
from notes.models import Part


@seated(GM)
@never_cache
def edit(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.get(seat, Character, character_id, deleted_too=request.method == "POST")
    texts = texts_about(seat.campaign_id, "character", character.pk, [Part.NOTES])
    form = LongTextForm(LinkIndex(seat), texts, posted(request))
    if form.is_valid():
        with form.saving():
            with write(seat) as transaction:
                write_about(seat, "character", transaction.fresh(character).pk, form.edits)
            return redirect(character)
    context = {"form": form, "subject": character}
    return seated_page(request, seat, "notes/about.html", "characters", context)
