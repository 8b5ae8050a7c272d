"""What is said of a character, on the person's own page and on the sheet."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from characters.access import plays
from characters.models import Character
from notes.actions import texts_about
from notes.links import LinkIndex
from notes.models import Part
from scenes.models import MASKED, Appearance, MaskPeriod

MEETINGS = 6


@dataclass(frozen=True)
class Profile:
    id: int
    role: str
    description: str  # as HTML
    may_edit: bool  # the role; the rest only the GM may
    is_gmc: bool
    wants: str = ""  # for the GM


class Meeting(NamedTuple):
    title: str
    url: str
    place: str
    place_url: str


def profile(index: LinkIndex, character: Character) -> Profile:
    """For a character whom the seat knows of."""
    seat = index.seat
    text = texts_about(seat.campaign_id, "character", character.pk, [Part.PUBLIC])[Part.PUBLIC]
    return Profile(
        id=character.pk,
        role=character.role,
        description=index.html(text),
        may_edit=plays(seat, character),
        is_gmc=character.is_gmc,
        wants=character.wants if seat.is_gm else "",
    )


def meetings(index: LinkIndex, character: Character) -> tuple[list[Meeting], int]:
    """The first scenes in which the table saw this GMC openly, and how many more there are."""
    masks_on_entering = MaskPeriod.objects.filter(
        MASKED,
        Q(end=None) | Q(end__gt=OuterRef("entered")),
        character=character,
        start__lte=OuterRef("entered"),
    )
    seen = Appearance.counting().filter(
        ~MASKED | ~Exists(masks_on_entering), character=character, entered__isnull=False
    )
    rows = list(seen.order_by("entered").values_list("scene", "scene__place"))
    found = []
    for scene_id, place_id in rows[:MEETINGS]:
        scene = index.target("scene", scene_id)
        place = index.target("note", place_id)
        if scene:
            where = (place.name, place.url) if place else ("", "")
            found.append(Meeting(scene.name, scene.url, *where))
    return found, len(rows[MEETINGS:])
