"""Memory slots that hold a handout or a face."""

from collections.abc import Iterable
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.urls import reverse

from campaigns.errors import Stale
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from characters.access import known
from characters.models import Character
from notes.access import titled
from notes.icons import FOLDER
from notes.models import Audience, Note, PageKind
from rules.sixten import slots
from rules.sixten.sheet import Sheet, Slot
from rules.sixten.skills import Skill

KINDS = (PageKind.HANDOUT, PageKind.PERSON)


def _notes_for(reader: Viewpoint, seat: Seat | None) -> QuerySet[Note]:
    """With no seat, those that every reader of that viewpoint may read."""
    if seat:
        return titled(seat)
    notes = Note.objects.filter(campaign=reader.campaign, subject=None)
    if reader.is_gm:
        return notes.exclude(audience=Audience.PRIVATE)
    return notes.filter(audience=Audience.EVERYONE)


def titles(held: Iterable[Slot], reader: Viewpoint, seat: Seat | None) -> dict[int, str]:
    """Today's titles. A note that the reader has lost keeps the title that it was remembered by."""
    ids = [slot.note for slot in held if slot.note]
    if not ids:
        return {}
    return dict(_notes_for(reader, seat).filter(pk__in=ids).values_list("pk", "title"))


def links(held: list[Slot], reader: Viewpoint, seat: Seat | None) -> list[str]:
    """The page of what each slot holds, if the reader may open it."""
    campaign = reader.campaign.pk
    notes = titles(held, reader, seat)
    named = [slot.character for slot in held if slot.character]
    with_pages = known(campaign, reader.is_gm).filter(pk__in=named, is_extra=False)
    characters = set(with_pages.values_list("pk", flat=True))

    def link(slot: Slot) -> str:
        if slot.note in notes:
            return reverse("note", args=[campaign, slot.note])
        if slot.character in characters:
            return reverse("person", args=[campaign, slot.character])
        return ""

    return list(map(link, held))


def faces_for(pc: Character) -> QuerySet[Character]:
    """Even the GM picks only from what the PC's player may know of."""
    return known(pc.campaign_id, to_gm=False).filter(is_extra=False).exclude(pk=pc.pk)


def notes_for(pc: Character, seat: Seat) -> QuerySet[Note]:
    player = pc.player if seat.is_gm else seat
    theirs = _notes_for(Viewpoint(seat.campaign, is_gm=False), player)
    theirs = theirs.exclude(icon=FOLDER)  # which only holds others
    return theirs.filter(page_kind__in=KINDS, pk__in=titled(seat).values("pk"))


def entry(pc: Character, seat: Seat, character: int | None, note: int | None) -> Slot:
    """Something secret is refused in the same words as something that is not there."""
    if face := faces_for(pc).filter(pk=character or 0).first():
        return Slot(face.name, face.pk)
    if page := notes_for(pc, seat).filter(pk=note or 0).only("title").first():
        return Slot(page.title, note=page.pk)
    raise Stale(f"That is not a handout or a face that {pc} knows of.")


def holds(sheet: Sheet, character: int | None, note: int | None) -> bool:
    held = slots.filled(sheet, Skill.OBSERVATION)
    return any(slot.note == note if note else slot.character == character for slot in held)


def address(pc: Character, character: int | None = None, note: int | None = None) -> str:
    """To post to, so that the PC remembers one or the other."""
    query = urlencode({"face": character} if character else {"note": note or 0})
    return f"{reverse('remember', args=[pc.campaign_id, pc.pk])}?{query}"
