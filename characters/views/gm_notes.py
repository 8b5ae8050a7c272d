"""The editor for the GM's notes on a character."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from campaigns.access import GM, seated
from campaigns.models import Seat
from characters.models import Character
from characters.views.text_editor import edit_text
from notes.models import Part


@seated(GM)
@never_cache
def edit(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    sheet = Character.get_absolute_url
    return edit_text(request, seat, character_id, Part.NOTES, "notes/about.html", sheet)
