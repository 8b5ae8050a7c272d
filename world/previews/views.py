from django import forms
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access import PEOPLE, seated
from campaigns.models import Seat
from campaigns.web.responses import action, cleaned
from notes.forms import LongTextField
from world.previews import cards, drafts


class DraftForm(forms.Form):
    text = LongTextField()
    note = forms.IntegerField(required=False, min_value=1, max_value=10**17)
    for_players = forms.BooleanField(required=False)


@action(PEOPLE)
def text(request: HttpRequest, seat: Seat) -> JsonResponse:
    """It is a POST only for its length, and changes nothing."""
    values = cleaned(DraftForm(request.POST))
    show = drafts.for_players if values["for_players"] else drafts.for_writer
    preview = show(seat, drafts.note_of(seat, values["note"]), values["text"])
    return JsonResponse({"html": preview.html, "caption": preview.caption})


@seated(PEOPLE)
@require_safe
@never_cache
def link(request: HttpRequest, seat: Seat, kind: str, target_id: int) -> HttpResponse:
    card = cards.of(seat, kind, target_id)
    if card is None:
        raise Http404
    return render(request, "previews/_card.html", {"card": card})
