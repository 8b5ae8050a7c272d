"""What stands for a shown thing in a line or a list, cut to one viewer."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Subquery
from django.urls import reverse

from campaigns.models import Picture, Seat
from maps.targets import Look
from notes.access import titled
from notes.icons import icon_of
from notes.models import Link, Note, PageKind
from notes.pictures.access import KIND
from people import faces
from people.faces import Face
from showing.models import Sort, Subject
from world.cards import HAS_COVER, label_of


@dataclass(frozen=True)
class ShownCard:
    key: str
    sort: Sort
    title: str
    label: str  # such as "Handout"
    url: str  # where it is read
    look: Look
    picture: str = ""  # a small one, which stands in place of its icon


def cards_for(seat: Seat, subjects: Iterable[Subject]) -> dict[Subject, ShownCard]:
    """Of those that the seat may know, in the same order. Nothing here checks a picture."""
    subjects = list(subjects)
    note_ids = {each.note_id for each in subjects if each.note_id}
    character_ids = {each.character_id for each in subjects if each.character_id}
    notes = _notes(seat, note_ids) if note_ids else {}
    known = faces.cast(seat).filter(pk__in=character_ids)
    people = {face.end.id: face for face in faces.faces_for(seat, known)} if character_ids else {}
    cards = {}
    for each in subjects:
        if note := notes.get(each.note_id or 0):
            cards[each] = _of_note(seat, each, note)
        elif face := people.get(each.character_id or 0):
            cards[each] = _of_person(each, face)
        elif each.sort in (Sort.PICTURE, Sort.FACE):
            cards[each] = _of_sight(seat, each)
    return cards


def card_for(seat: Seat, subject: Subject) -> ShownCard | None:
    return cards_for(seat, [subject]).get(subject)


def _notes(seat: Seat, ids: set[int]) -> dict[int, Note]:
    is_there = Exists(Picture.objects.filter(pk=OuterRef("target"), deleted_at=None))
    shown = Link.objects.filter(is_there, note=OuterRef("pk"), kind=KIND, secret=False, past=False)
    first_picture = Subquery(shown.order_by("pk").values("target")[:1])
    notes = titled(seat).filter(pk__in=ids).only(*faces.NOTE_FIELDS, "author", "map")
    return {it.pk: it for it in notes.annotate(has_cover=HAS_COVER, first_picture=first_picture)}


def _small(seat: Seat, picture: int | None) -> str:
    return reverse("small_picture", args=[seat.campaign_id, picture]) if picture else ""


def _of_note(seat: Seat, subject: Subject, note: Note) -> ShownCard:
    if subject.sort is Sort.MAP:
        url = reverse("map", args=[seat.campaign_id, note.pk])
        picture = _small(seat, note.map_id)
        return ShownCard(subject.key, Sort.MAP, note.title, "Map", url, Look("map"), picture)
    cover = _small(seat, note.cover_id if vars(note)["has_cover"] else None)
    if faces.kind_of(note.page_kind, note.icon) == PageKind.PERSON:
        look = Look(name=note.title, side="others", portrait=cover, emblem=note.emblem)
        picture = ""
    else:
        look = Look(icon_of(note.page_kind, note.icon, note.status))
        picture = cover or _small(seat, vars(note)["first_picture"])
    label = label_of(seat, note)
    url = note.get_absolute_url()
    return ShownCard(subject.key, Sort.NOTE, note.title, label, url, look, picture)


def _of_person(subject: Subject, face: Face) -> ShownCard:
    look = Look(name=face.name, side=face.side, portrait=face.portrait, emblem=face.emblem)
    return ShownCard(subject.key, Sort.PERSON, face.name, face.role or "Person", face.url, look)


def _of_sight(seat: Seat, subject: Subject) -> ShownCard:
    """The name of a picture's file can give a secret away."""
    url = f"{reverse('shown', args=[seat.campaign_id])}?it={subject.key}"
    picture = _small(seat, subject.picture_id)
    if subject.sort is Sort.PICTURE:
        look = Look("image")
        return ShownCard(subject.key, Sort.PICTURE, "A picture", "Picture", url, look, picture)
    look = Look(name=subject.name, side="others", portrait=picture, emblem=subject.emblem)
    return ShownCard(subject.key, Sort.FACE, subject.name, "Person", url, look)
