"""The bin, from which what was deleted comes back."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.http import HttpRequest

from campaigns.access import PEOPLE
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from characters.models import Character
from notes import access as notes_access
from scenes.models import Illustration, Scene

IN_THE_BIN = 200  # of each sort


@dataclass(frozen=True)
class BinRow:
    sort: str
    route: str  # the name of the URL that restores it
    id: int
    name: str
    at: datetime


@live(PEOPLE)
def bin_page(request: HttpRequest, seat: Seat) -> Page:
    notes = notes_access.titled(seat, deleted=True).only("title", "deleted_at")
    sorts: list[tuple[str, str, Any]] = [
        ("Note", "restore_note", notes if seat.is_gm else notes.filter(author=seat))
    ]
    if seat.is_gm:
        characters = Character.everything.filter(campaign=seat.campaign, is_extra=False)
        pictures = Illustration.everything.filter(
            scene__in=Scene.objects.filter(campaign=seat.campaign)
        )
        sorts += [
            ("Character", "restore_character", characters),
            ("Scene", "restore_scene", Scene.everything.filter(campaign=seat.campaign)),
            ("Picture", "restore_picture", pictures.select_related("scene")),
        ]
    rows = [
        BinRow(sort=sort, route=route, id=row.pk, name=str(row), at=row.deleted_at)
        for sort, route, found in sorts
        for row in found.exclude(deleted_at=None).order_by("-deleted_at")[:IN_THE_BIN]
    ]
    rows.sort(key=lambda row: row.at, reverse=True)
    return Page("Bin", "notes", "scenes/bin.html", {"rows": rows})
