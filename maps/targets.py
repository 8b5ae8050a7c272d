"""What a pin can lead to, as far as one seat may know of it."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from django.db.models import BooleanField, ExpressionWrapper, Q

from campaigns.models import Seat
from campaigns.search_text import SearchQuery
from notes.links import LinkIndex
from notes.models import Audience
from people import faces
from people.faces import Face

MOST_FOUND = 8


class Unknown(StrEnum):
    """Why the players, or some of them, do not know of a target. It is for the GM to read."""

    UNREAD = "they cannot read its page"
    CHOSEN = "only some of them can read its page"
    UNMET = "they have not met this person"
    DISGUISED = "it has a false name that this person goes by"
    GONE = "what it led to is in the bin, erased or private"


@dataclass(frozen=True)
class Look:
    """An icon, or else a face."""

    icon: str = ""
    name: str = ""
    side: str = ""
    portrait: str = ""
    emblem: str = ""


@dataclass(frozen=True)
class Target:
    field: str  # of a pin, and of its form: note or character
    id: int
    name: str
    what: str  # such as "Market town"
    url: str
    look: Look
    has_map: bool = False
    unknown: Unknown | None = None


_UNKNOWN: dict[str, Unknown] = {Audience.GM: Unknown.UNREAD, Audience.CHOSEN: Unknown.CHOSEN}


def _look_of(face: Face) -> Look:
    return Look(face.icon, face.name, face.side, face.portrait, face.emblem)


def notes_among(seat: Seat, ids: Collection[int]) -> dict[int, Target]:
    has_map = ExpressionWrapper(Q(map__isnull=False, map__deleted_at=None), BooleanField())
    found = {}
    for note in faces.pages_among(seat, ids).annotate(has_map=has_map):
        face = faces.note_face(seat, note)
        is_plain_map = note.has_map and face.icon and not note.icon
        found[note.pk] = Target(
            field="note",
            id=note.pk,
            name=face.name,
            what=face.role or "Person",
            url=face.url,
            look=Look(icon="map") if is_plain_map else _look_of(face),
            has_map=note.has_map,
            unknown=_UNKNOWN.get(note.audience) if seat.is_gm else None,
        )
    return found


def people_among(seat: Seat, ids: Collection[int]) -> dict[int, Target]:
    """A disguise changes nothing here, or a pin that vanished would tell who is wearing it."""
    found = {}
    for face in faces.faces_for(seat, faces.cast(seat).filter(pk__in=ids or [0])):
        found[face.end.id] = Target(
            field="character",
            id=face.end.id,
            name=face.name,
            what=face.role or "Person",
            url=face.url,
            look=_look_of(face),
            unknown=Unknown.UNMET if face.is_secret else None,
        )
    return found


def search(seat: Seat, query: SearchQuery, besides: int) -> list[Target]:
    """The nearest names first. `besides` is the id of the map's own note."""
    if not query:
        return []
    matches = list(LinkIndex(seat).matching(query))

    def first(kind: str) -> list[int]:
        ids = (each.id for each in matches if each.kind == kind)
        return list(islice((pk for pk in ids if (kind, pk) != ("note", besides)), MOST_FOUND))

    note_ids = first("note")
    people_ids = first("character")
    notes = notes_among(seat, note_ids)
    people = people_among(seat, people_ids)
    found = [notes[pk] for pk in note_ids if pk in notes]
    found += [people[pk] for pk in people_ids if pk in people]
    return sorted(found, key=lambda each: len(each.name))[:MOST_FOUND]
