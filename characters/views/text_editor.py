"""What the editors of a character's long texts share."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import access
from campaigns.history.transaction import write
from campaigns.models import Seat
from campaigns.web.responses import posted, seated_page
from characters.models import Character
from notes.actions import texts_about, write_about
from notes.forms import LongTextForm
from notes.links import LinkIndex
from notes.models import Part


def edit_text(
    request: HttpRequest,
    seat: Seat,
    character_id: int,
    part: Part,
    template: str,
    back_to: Callable[[Character], str],
) -> HttpResponse:
    """For a GM."""
    character = access.get(seat, Character, character_id, deleted_too=request.method == "POST")
    texts = texts_about(seat.campaign_id, "character", character.pk, [part])
    form = LongTextForm(LinkIndex(seat), texts, posted(request))
    if form.is_valid():
        with form.saving():
            with write(seat) as transaction:
                write_about(seat, "character", transaction.fresh(character).pk, form.edits)
            return redirect(back_to(character))
    context = {"form": form, "subject": character, "back": back_to(character)}
    return seated_page(request, seat, template, "characters", context)
