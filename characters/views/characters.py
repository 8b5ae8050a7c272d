from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaigns import access, images
from campaigns.access import EVERYONE, GM, PEOPLE, seated
from campaigns.models import Picture, Seat
from campaigns.web.responses import action, cleaned, stored_picture
from characters import actions
from characters.access import held_by, known_to, played_by
from characters.models import MAX_NOTES, Character
from notes import pictures
from notes.pictures import sizes


class PlayerForm(forms.Form):
    player = forms.IntegerField(required=False)


class NotesField(forms.CharField):
    def to_python(self, value: str | None) -> str:
        return (value or "").replace("\r\n", "\n")


class NotesForm(forms.Form):
    text = NotesField(
        required=False,
        max_length=MAX_NOTES,
        error_messages={"max_length": f"Not saved: notes hold at most {MAX_NOTES:,} characters."},
    )
    base = NotesField(required=False)


@seated(PEOPLE)
def own_sheet(request: HttpRequest, seat: Seat) -> HttpResponse:
    own = next(iter(held_by(seat)), None)
    return redirect(own) if own else redirect("characters", seat.campaign_id)


@action(PEOPLE)
def take(request: HttpRequest, seat: Seat, character_id: int) -> None:
    actions.hand_to(seat, get_object_or_404(known_to(seat), pk=character_id), seat)


@action(GM)
def hand_to(request: HttpRequest, seat: Seat, character_id: int) -> None:
    actions.hand_to(seat, access.get(seat, Character, character_id), _player(request, seat))


@action(GM)
def delete(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.get(seat, Character, character_id)
    actions.delete(seat, character)
    messages.success(request, f"{character} is in the bin.")
    return HttpResponseClientRedirect(reverse("characters", args=[seat.campaign_id]))


@action(GM)
def lend(request: HttpRequest, seat: Seat, character_id: int) -> None:
    actions.lend(seat, access.get(seat, Character, character_id), _player(request, seat))


def _player(request: HttpRequest, seat: Seat) -> Seat | None:
    player = cleaned(PlayerForm(request.POST))["player"]
    return access.get(seat, Seat, player) if player else None


@action(PEOPLE)
def set_portrait(request: HttpRequest, seat: Seat, character_id: int) -> None:
    character = played_by(seat, character_id)
    upload = request.FILES.get("picture")
    portrait = images.portrait(upload) if upload else pictures.chosen(request, seat)
    actions.set_portrait(seat, character, portrait)


@seated(EVERYONE)
@require_safe
def portrait(request: HttpRequest, seat: Seat, character_id: int, picture_id: int) -> HttpResponse:
    get_object_or_404(known_to(seat), pk=character_id, portrait=picture_id)
    picture = Picture.objects.defer(*pictures.BYTES).get(pk=picture_id)
    return stored_picture(sizes.data_of(picture, sizes.Size.SMALL))


@action(PEOPLE)
def save_sheet_note(request: HttpRequest, seat: Seat, character_id: int) -> JsonResponse:
    character = played_by(seat, character_id)
    values = cleaned(NotesForm(request.POST))
    saved = actions.save_sheet_note(seat, character, values["text"], values["base"])
    return JsonResponse({"saved": saved})
