"""What the pages of a character are made of in either game."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.errors import Repeated
from campaigns.forms import Form
from campaigns.models import Role, Seat
from characters import actions, gm_notes
from characters.access import held_by
from characters.models import Character, CharacterSheet, SheetNote

SHEET_SCRIPTS = ("js/jottings.js",)


def around_sheet(seat: Seat, character: Character) -> dict[str, Any]:
    context = gm_notes.about(seat, character)
    context |= {"notes": SheetNote.text_of(character, seat), "borrower": character.borrower}
    if not seat.is_gm:
        return context | {"own": [{"id": each.pk, "name": each.name} for each in held_by(seat)]}
    players = Seat.objects.filter(campaign=seat.campaign, role=Role.PLAYER)
    return context | {"owner": character.owner, "players": players}


def created(
    request: HttpRequest, seat: Seat, form: Form, sheet: Callable[[], CharacterSheet]
) -> HttpResponse | None:
    """Where to go on to, or None if the form has faults to show."""
    if not form.is_valid():
        return None
    with form.refusals():
        values = form.cleaned_data
        try:
            character = actions.create(seat, values["name"], sheet(), values["key"])
        except Repeated:
            return redirect("characters", seat.campaign_id)
        if "another" in request.POST:
            messages.success(request, f"{character} is saved.")
            return redirect(request.path)
        return redirect(character)
    return None
