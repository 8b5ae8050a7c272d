"""Giving a note a map, and every change to its pins. A change to a pin can be undone."""

from django.db.models import QuerySet

from campaigns import extensions
from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Picture, Seat
from campaigns.search_text import fold
from characters.models import Character
from maps.events import PinChange, PinChanged
from maps.models import MAX_PINS, PARTY, Pin, Spot
from notes import access
from notes import actions as notes
from notes.models import Note, PageKind
from rules.errors import RuleError

Target = Note | Character


def set_map(seat: Seat, note: Note, picture: Picture | None) -> None:
    """The pins stay, also while the note has no map. Like a note's text, it is outside undo."""
    with write(seat):
        note = _own_note(seat, note.pk)
        if picture is None and note.map_id is None:
            raise Stale(f"“{note}” has no map.")
        if picture and not Picture.objects.filter(pk=picture.pk, deleted_at=None).exists():
            raise Stale("That picture is in the bin.")
        Note.objects.filter(pk=note.pk).update(map=picture)
    for tidy in extensions.after_losing_pictures:
        tidy(seat.campaign)


def add_pin(
    seat: Seat,
    note: Note,
    spot: Spot,
    target: Target | None = None,
    label: str = "",
    secret: bool = False,
    key: str = "",
) -> Pin:
    if not (target or label):
        raise RuleError("Type a label, or choose what the pin leads to.", "q")
    with write(seat, key) as transaction:
        note = _with_room(seat, note)
        pin = Pin(map=note, x=spot.x, y=spot.y, label=label, secret=secret)
        pin.note_id, pin.character_id = _ids_of(seat, note.pk, target)
        _log(transaction, seat, transaction.create(pin), PinChange.ADDED)
        return pin


def add_place(
    seat: Seat, note: Note, spot: Spot, title: str, secret: bool = False, key: str = ""
) -> Pin:
    """A new place inside the map's own, and a pin to it. Undo takes back only the pin."""
    if not title:
        raise RuleError("Type a name for the new place.", "q")
    with write(seat, key) as transaction:
        note = _with_room(seat, note)
        place = notes.add(transaction, seat, title, "")
        Note.objects.filter(pk=place.pk).update(page_kind=PageKind.PLACE, parent=note)
        pin = Pin(map=note, x=spot.x, y=spot.y, note=place, secret=secret)
        _log(transaction, seat, transaction.create(pin), PinChange.ADDED)
        return pin


def place_party(seat: Seat, note: Note, spot: Spot, group: str = "") -> Pin:
    """The party, or the group of that name, is in one place: its marker leaves any other map."""
    with write(seat) as transaction:
        name = fold(group or PARTY)
        alike = [each for each in Pin.party_markers(seat.campaign_id) if _group_of(each) == name]
        marker = next((each for each in alike if each.map_id == note.pk), None)
        if marker:
            _mapped(seat, note.pk)
            transaction.update(marker, x=spot.x, y=spot.y)
        else:
            marker = Pin(map=_with_room(seat, note), x=spot.x, y=spot.y, is_party=True)
            marker.label = alike[0].label if alike else group
            marker.secret = any(each.secret for each in alike)
            transaction.create(marker)
        for each in alike:
            if each != marker:
                transaction.delete(each)
        _log(transaction, seat, marker, PinChange.MOVED if alike else PinChange.ADDED)
        return marker


def _group_of(marker: Pin) -> str:
    return fold(marker.label or PARTY)


def move_pin(seat: Seat, pin: Pin, spot: Spot) -> None:
    with write(seat) as transaction:
        pin = _fresh(transaction, seat, pin)
        transaction.update(pin, x=spot.x, y=spot.y)
        _log(transaction, seat, pin, PinChange.MOVED)


def label_pin(seat: Seat, pin: Pin, label: str) -> None:
    with write(seat) as transaction:
        pin = _fresh(transaction, seat, pin)
        if pin.is_party:
            others = Pin.party_markers(seat.campaign_id).exclude(pk=pin.pk)
            if fold(label or PARTY) in map(_group_of, others):
                raise RuleError(f"“{label or PARTY}” has a marker already.", "label")
        elif not (label or pin.note_id or pin.character_id):
            raise RuleError("A pin that leads nowhere needs a label.", "label")
        transaction.update(pin, label=label)
        _log(transaction, seat, pin, PinChange.LABELLED)


def link_pin(seat: Seat, pin: Pin, target: Target | None) -> None:
    with write(seat) as transaction:
        pin = _fresh(transaction, seat, pin)
        if pin.is_party:
            raise RuleError("A party marker leads nowhere.")
        if not (target or pin.label):
            raise RuleError("Save a label first: a pin that leads nowhere needs one.")
        note_id, character_id = _ids_of(seat, pin.map_id, target)
        transaction.update(pin, note_id=note_id, character_id=character_id)
        _log(transaction, seat, pin, PinChange.LINKED if target else PinChange.UNLINKED)


def set_secret(seat: Seat, pin: Pin, secret: bool) -> None:
    with write(seat) as transaction:
        pin = _fresh(transaction, seat, pin)
        transaction.update(pin, secret=secret)
        _log(transaction, seat, pin, PinChange.HIDDEN if secret else PinChange.REVEALED)


def remove_pin(seat: Seat, pin: Pin) -> None:
    with write(seat) as transaction:
        pin = _fresh(transaction, seat, pin)
        transaction.delete(pin)
        _log(transaction, seat, pin, PinChange.REMOVED)


def check_pins(transaction: CampaignTransaction) -> None:
    """An undo or a redo may not bring a pin back to a full map."""
    if changed := transaction.changes.ids_with(Pin, "deleted_at"):
        for note_id in {pin.map_id for pin in Pin.objects.filter(pk__in=changed)}:
            if _pins_on(note_id).count() > MAX_PINS:
                raise _full()


def _pins_on(note_id: int) -> QuerySet[Pin]:
    return Pin.objects.filter(map=note_id)


def _full() -> RuleError:
    return RuleError(f"A map holds at most {MAX_PINS} pins. Give a part of it a map of its own.")


def _own_note(seat: Seat, note_id: int) -> Note:
    note = access.titled(seat).filter(pk=note_id).only("title", "author", "map").first()
    if note is None:
        raise Stale("That page is in the bin.")
    if not note.is_gms:
        raise RuleError("A player’s note cannot have a map. Put it on one of your own.")
    return note


def _mapped(seat: Seat, note_id: int) -> Note:
    note = _own_note(seat, note_id)
    if note.map_id is None:
        raise Stale(f"“{note}” has no map now.")
    return note


def _with_room(seat: Seat, note: Note) -> Note:
    note = _mapped(seat, note.pk)
    if _pins_on(note.pk).count() >= MAX_PINS:
        raise _full()
    return note


def _fresh(transaction: CampaignTransaction, seat: Seat, pin: Pin) -> Pin:
    _mapped(seat, pin.map_id)
    return transaction.fresh(pin)


def _people(seat: Seat) -> QuerySet[Character]:
    return Character.objects.filter(campaign=seat.campaign_id, is_extra=False)


def _ids_of(seat: Seat, map_id: int, target: Target | None) -> tuple[int | None, int | None]:
    """Of the note and of the character that a pin is to lead to."""
    if target is None:
        return None, None
    if isinstance(target, Character):
        if target.is_extra:
            raise RuleError("An extra belongs to one scene, and cannot be pinned.")
        if not _people(seat).filter(pk=target.pk).exists():
            raise Stale(f"{target} is in the bin.")
        return None, target.pk
    if target.pk == map_id:
        raise RuleError("A pin cannot lead to its own map.")
    if not access.titled(seat).filter(pk=target.pk).exists():
        raise Stale("That page is in the bin.")
    return target.pk, None


def _name_of(seat: Seat, pin: Pin) -> str:
    if pin.label or pin.is_party:
        return pin.label or PARTY
    if pin.character_id:
        names = _people(seat).filter(pk=pin.character_id).values_list("name", flat=True)
        return names.first() or str(pin)
    titles = access.titled(seat).filter(pk=pin.note_id or 0).values_list("title", flat=True)
    return titles.first() or str(pin)


def _log(transaction: CampaignTransaction, seat: Seat, pin: Pin, change: PinChange) -> None:
    if not transaction.changes:
        raise Stale("That is so already.")
    transaction.log(PinChanged(_name_of(seat, pin), change), secret=True)
