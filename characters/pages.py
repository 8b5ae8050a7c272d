"""What the pages of a character are made of in any game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.errors import Repeated
from campaigns.forms import Form
from campaigns.models import Role, Seat
from campaigns.web.context import Context
from characters import actions, gm_notes
from characters.access import held_by
from characters.models import Character, CharacterSheet, SheetNote
from notes.links import LinkIndex
from notes.targets import LinkTarget

SHEET_SCRIPTS = ("js/sheet_notes.js", "js/size_limits.js", "js/link_previews.js")
SHEET_STYLES = ["css/abilities.css", "css/loot.css", "css/people.css"]


@dataclass(frozen=True)
class AroundSheet(Context):
    """What stands beside a sheet's own numbers."""

    backlinks: list[LinkTarget]
    notes: str  # the viewer's own
    borrower: Seat | None
    viewer: Seat  # this and the next are for the tags of higher apps
    subject: Character
    own: list[Character] = field(default_factory=list)  # for a player: all of their PCs
    gm_notes: str = ""  # this and the rest are for the GM
    owner: Seat | None = None
    players: Iterable[Seat] = ()


def around_sheet(seat: Seat, character: Character) -> AroundSheet:
    index = LinkIndex(seat)
    common = AroundSheet(
        backlinks=index.backlinks("character", character.pk),
        notes=SheetNote.text_of(character, seat),
        borrower=character.borrower,
        viewer=seat,
        subject=character,
    )
    if not seat.is_gm:
        return replace(common, own=held_by(seat))
    return replace(
        common,
        gm_notes=gm_notes.as_html(index, character),
        owner=character.owner,
        players=Seat.objects.filter(campaign=seat.campaign, role=Role.PLAYER),
    )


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
