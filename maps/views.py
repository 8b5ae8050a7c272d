from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import new_token
from campaigns import access
from campaigns.access import GM, PEOPLE, seated
from campaigns.forms import SwitchForm
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.search_text import SearchQuery, name_order
from campaigns.web.responses import action, cleaned, number_in, valid
from characters.models import Character
from maps import actions, forms, pins, targets
from maps.models import Pin
from maps.panels import MapPanel, map_of
from notes import pictures
from notes.access import titled
from notes.models import Note
from rules.errors import RuleError


def _note(seat: Seat, note_id: int) -> Note:
    return get_object_or_404(titled(seat).defer("text", "folded", "folded_secrets"), pk=note_id)


def _pin(seat: Seat, pin_id: int) -> Pin:
    """One that has just been removed is refused in words."""
    return access.get(seat, Pin, pin_id, deleted_too=True)


def _target(seat: Seat, values: dict[str, Any]) -> actions.Target | None:
    if values["note"] is not None:
        return access.get(seat, Note, values["note"], deleted_too=True)
    if values["character"] is not None:
        return access.get(seat, Character, values["character"], deleted_too=True)
    return None


@live(PEOPLE)
def map_page(request: HttpRequest, seat: Seat, note_id: int) -> Page:
    note = _note(seat, note_id)
    context = {"note": note, "map": map_of(seat, note)}
    return Page(
        f"Map of {note.title}",
        "notes",
        "maps/map.html",
        context,
        scripts=MapPanel.scripts,
        styles=MapPanel.styles,
    )


@action(GM)
def set_map(request: HttpRequest, seat: Seat, note_id: int) -> str | None:
    note = _note(seat, note_id)
    picture = pictures.chosen(request, seat, for_map=True)
    actions.set_map(seat, note, picture)
    if picture is None and Pin.objects.filter(map=note).exists():
        return "The map is removed. Its pins come back with the next picture that you choose."
    return None


@seated(GM)
@require_safe
@never_cache
def new_pin_card(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    context = {
        "campaign_id": seat.campaign_id,
        "note_id": _note(seat, note_id).pk,
        "x": number_in(request, "x"),
        "y": number_in(request, "y"),
    }
    if "party" not in request.GET:
        return render(request, "maps/_new_pin.html", context | {"key": new_token()})
    labels = Pin.party_markers(seat.campaign_id).exclude(label="").values_list("label", flat=True)
    groups = sorted(set(labels), key=name_order)
    return render(request, "maps/_who_is_here.html", context | {"groups": groups})


@seated(GM)
@require_safe
@never_cache
def pin_card(request: HttpRequest, seat: Seat, pin_id: int) -> HttpResponse:
    pin = access.get(seat, Pin, pin_id)
    context = {
        "campaign_id": seat.campaign_id,
        "note_id": pin.map_id,
        "label": pin.label,
        "has_target": bool(pin.note_id or pin.character_id),
        "pin": _shown(seat, pin),
    }
    return render(request, "maps/_pin_card.html", context)


def _shown(seat: Seat, pin: Pin) -> pins.ShownPin:
    return pins.as_shown(seat, Pin.everything.filter(pk=pin.pk))[0]


@seated(GM)
@require_safe
@never_cache
def find_targets(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    query = SearchQuery(request.GET.get("q", ""))
    found = targets.search(seat, query, besides=_note(seat, note_id).pk)
    return render(request, "maps/_found.html", {"found": found, "is_search": bool(query)})


@action(GM)
def add_pin(request: HttpRequest, seat: Seat, note_id: int) -> str | None:
    note = _note(seat, note_id)
    form = valid(forms.NewPinForm(request.POST))
    values = form.cleaned_data
    if values["new_place"]:
        pin = actions.add_place(seat, note, form.spot, values["q"], values["secret"], values["key"])
    else:
        target = _target(seat, values)
        label = "" if target else values["q"]
        pin = actions.add_pin(seat, note, form.spot, target, label, values["secret"], values["key"])
    return _shown(seat, pin).warning or None


@action(GM)
def place_party(request: HttpRequest, seat: Seat, note_id: int) -> None:
    note = _note(seat, note_id)
    form = valid(forms.PartyForm(request.POST))
    group = form.cleaned_data["group"]
    if "is_new" in request.POST and not group:
        raise RuleError("Type a name for the group.", "group")
    actions.place_party(seat, note, form.spot, group)


@action(GM)
def move_pin(request: HttpRequest, seat: Seat, pin_id: int) -> None:
    pin = _pin(seat, pin_id)
    actions.move_pin(seat, pin, valid(forms.SpotForm(request.POST)).spot)


@action(GM)
def label_pin(request: HttpRequest, seat: Seat, pin_id: int) -> None:
    pin = _pin(seat, pin_id)
    actions.label_pin(seat, pin, cleaned(forms.LabelForm(request.POST))["label"])


@action(GM)
def link_pin(request: HttpRequest, seat: Seat, pin_id: int) -> str | None:
    pin = _pin(seat, pin_id)
    actions.link_pin(seat, pin, _target(seat, cleaned(forms.TargetForm(request.POST))))
    return _shown(seat, pin).warning or None


@action(GM)
def hide_pin(request: HttpRequest, seat: Seat, pin_id: int) -> str | None:
    pin = _pin(seat, pin_id)
    secret = cleaned(SwitchForm(request.POST))["on"]
    actions.set_secret(seat, pin, secret)
    warning = "" if secret else _shown(seat, pin).warning
    return f"It is no longer secret. {warning}" if warning else None


@action(GM)
def remove_pin(request: HttpRequest, seat: Seat, pin_id: int) -> None:
    actions.remove_pin(seat, _pin(seat, pin_id))
