"""Writing, sharing, deleting and restoring notes."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils import timezone

from campaigns import extensions
from campaigns.database.prepared import prepared
from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import MAX_ROWS, Role, Seat
from notes import access, derived, edit_times, links, milestones, nesting, passages
from notes.links import LinkIndex
from notes.models import IN_HISTORY, Audience, Note, NoteVersion, Part
from rules.errors import RuleError

Details = Mapping[str, Any]  # new values for a note's kind, parent and the like, by field name


@dataclass(frozen=True)
class Edit:
    """A text as it was sent, with the stamp of the one that its editor started from."""

    text: str
    stamp: str


class EditConflict(Stale):
    """Someone else has saved since the editor was opened."""

    def __init__(self, notes: Sequence[Note], fields: Mapping[str, Any] | None = None) -> None:
        super().__init__("Someone has saved a newer text meanwhile.")
        self.notes = notes
        self.fields = fields or {}  # the newer value of a title or the like, by its name


def overtaken_fields(row: object, seen: Mapping[str, Any], **sent: Any) -> dict[str, Any]:
    """Of the fields that an editor has changed from what it had `seen`, those that others have."""
    now = {name: getattr(row, name) for name in seen if sent[name] is not None}
    return {name: value for name, value in now.items() if value not in (seen[name], sent[name])}


def stamp(note: Note, shown: str) -> str:
    return f"{note.version}:{_digest(shown)}"


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def _is_touched(edit: Edit) -> bool:
    return edit.stamp.partition(":")[2] != _digest(edit.text)


def _is_overtaken(note: Note, edit: Edit, shown: str) -> bool:
    version, _, digest = edit.stamp.partition(":")
    stale = version != str(note.version) and digest != _digest(shown)
    return stale and _is_touched(edit) and edit.text not in (shown, note.text)


def store(index: LinkIndex, note: Note, text: str) -> Note:
    """Inside a `write`. What it said until now goes into its history."""
    before = Note.everything.get(pk=note.pk) if note.pk else None
    return _store(index, note, text, before, shown=index.editable(note))


def _says_the_same(earlier: Note | NoteVersion, note: Note) -> bool:
    return all(getattr(earlier, name) == getattr(note, name) for name in IN_HISTORY)


def _has_links(note: Note) -> bool:
    texts = [note.text, note.subtitle, *(str(each.value) for each in note.properties)]
    return any("[" in text or "<img" in text for text in texts)


def _set_details(seat: Seat, note: Note, details: Details) -> None:
    if {"parent_id", "page_kind"} & details.keys() and not nesting.may_move(seat, note.author_id):
        raise PermissionDenied("That page is not yours to move.")
    if "parent_id" in details:
        nesting.check_parent(seat, details["parent_id"], note.is_gms)
        nesting.Nesting.of(note.campaign_id).move([note.pk or 0], details["parent_id"])
    for name, value in details.items():
        setattr(note, name, value)


def _overtaken_details(
    seat: Seat, note: Note, seen: Mapping[str, Any], details: Details
) -> dict[str, Any]:
    now = {name: getattr(note, name) for name in details if name in seen}
    if "parent_id" in now:
        now["parent_id"] = nesting.seen_parent(seat, note)
    return {name: value for name, value in now.items() if value not in (seen[name], details[name])}


def _store(index: LinkIndex, note: Note, text: str, before: Note | None, shown: str) -> Note:
    """The links in `shown` keep their targets."""
    note.text = text
    if not (before and _says_the_same(before, note)):
        if before and (before.title or before.text):
            NoteVersion.of(before).save()
        note.version = note.version + 1
        edit_times.mark_edited(index.seat, note, before)
    elif edit_times.differs_openly(before, note):
        edit_times.mark_edited(index.seat, note, before)
    for name, value in derived.columns(note, text).items():
        setattr(note, name, value)
    note.save()
    if before:
        milestones.follow_edit(before, note)
    if _has_links(note) or (before and _has_links(before)):
        index.relink(note, shown)
    return note


def add(
    transaction: CampaignTransaction,
    seat: Seat,
    title: str,
    text: str,
    tags: Sequence[str] = (),
    details: Details | None = None,
) -> Note:
    """Everything starts as the GM's alone, or the player's."""
    if Note.objects.filter(campaign=transaction.campaign, subject=None).count() >= MAX_ROWS:
        raise RuleError(f"A campaign holds at most {MAX_ROWS:,} pages.")
    note = Note(campaign=transaction.campaign, title=title, tags=list(tags))
    if not seat.is_gm:
        note.author = seat
        note.audience = Audience.PRIVATE
    _set_details(seat, note, details or {})
    return store(LinkIndex(seat), note, text)


def create(
    seat: Seat, title: str, text: str, tags: Sequence[str] = (), details: Details | None = None
) -> Note:
    """The same note sent twice is made once."""
    derived.of(text, seat.is_gm)
    with write(seat) as transaction:
        wanted = {"tags": list(tags), **(details or {})}
        for twin in access.titled(seat).filter(title=title, text=text, edited_by=seat):
            if all(getattr(twin, name) == value for name, value in wanted.items()):
                return twin
        return add(transaction, seat, title, text, tags, details)


def _current(transaction: CampaignTransaction, seat: Seat, index: LinkIndex | None) -> LinkIndex:
    """The names that a view has read already still stand, unless there has been a write since."""
    if index and index.revision == transaction.campaign.revision - 1:
        return index
    return LinkIndex(seat)


def _fresh(seat: Seat, note: Note, deleted: bool = False) -> Note:
    found = access.titled(seat, deleted).filter(pk=note.pk).first()
    if found is None:
        raise Stale("That page is back already." if deleted else "That page is in the bin.")
    return found


def _refuse_new_secret(field: str, before: str, now: str) -> None:
    if passages.count(now) > passages.count(before):
        raise RuleError(
            "This is a player’s note, which keeps no %%secret%%. Put that in one of your own.",
            field,
        )


def edit(
    seat: Seat,
    note: Note,
    change: Edit,
    title: str | None,
    tags: list[str] | None,
    seen: Mapping[str, Any] | None = None,
    index: LinkIndex | None = None,
    details: Details | None = None,
) -> None:
    """A title or tags that are None stay as they now are. `seen` has those that were shown."""
    derived.of(change.text if _is_touched(change) else note.text, note.is_gms)
    with write(seat) as transaction:
        note = _fresh(seat, note)
        index = _current(transaction, seat, index)
        if not access.may_edit(seat, note):
            raise PermissionDenied("Only the GM can change that page.")
        shown = index.editable(note)
        late = [note] if _is_overtaken(note, change, shown) else []
        headings = {
            name: value for name, value in (seen or {}).items() if name in ("title", "tags")
        }
        fields = overtaken_fields(note, headings, title=title, tags=tags)
        fields |= _overtaken_details(seat, note, seen or {}, details or {})
        if late or fields:
            raise EditConflict(late, fields)
        before = copy(note)
        if title and title != note.title:
            links.before_rename(transaction.campaign, "note", note.pk, note.title)
        note.title = title or note.title
        note.tags = note.tags if tags is None else tags
        _set_details(seat, note, details or {})
        if seat.is_gm and not note.is_gms:
            _refuse_new_secret("text", before.text, change.text)
            _refuse_new_secret("properties", *map(derived.property_text, (before, note)))
        if _is_touched(change):
            _store(index, note, change.text, before, shown)
        else:  # its links are as they were typed, and not as the editor showed them
            _store(index, note, note.text, before, shown=note.text)


@prepared
def _about(kind: str, pk: int) -> QuerySet[Note]:
    return Note.objects.filter(kind=kind, subject=pk)


def texts_about(campaign: int, kind: str, pk: int, parts: Sequence[Part]) -> dict[Part, Note]:
    """Those not yet written are unsaved notes."""
    found = {note.part: note for note in _about(kind, pk)}
    return {
        part: found.get(part) or Note(campaign_id=campaign, kind=kind, subject=pk, part=part)
        for part in parts
    }


def write_about(
    seat: Seat, kind: str, pk: int, edits: dict[Part, Edit], fields: Mapping[str, Any] | None = None
) -> None:
    """Inside a `write`. Either all are saved or none: none, if there are overtaken `fields`."""
    notes = texts_about(seat.campaign_id, kind, pk, [*edits])
    index = LinkIndex(seat)
    late = [n for part, n in notes.items() if _is_overtaken(n, edits[part], index.editable(n))]
    if late or fields:
        raise EditConflict(late, fields)
    for part, note in notes.items():
        if _is_touched(edits[part]):
            store(index, note, edits[part].text)


def set_about(index: LinkIndex, kind: str, pk: int, text: str, part: Part = Part.NOTES) -> None:
    """Inside a `write`, for what is copied or imported."""
    note = texts_about(index.seat.campaign_id, kind, pk, [part])[part]
    if text != note.text:
        store(index, note, text)


def restore_version(seat: Seat, version: NoteVersion, index: LinkIndex | None = None) -> None:
    """As a new version, so that what it replaces is kept too."""
    derived.of(version.text, version.note.is_gms)
    with write(seat) as transaction:
        note = access.readable(seat).filter(pk=version.note_id).first()
        if note is None:
            raise Stale("That page is in the bin.")
        if not access.may_edit(seat, note):
            raise PermissionDenied("Only the GM can change that page.")
        if _says_the_same(version, note):
            raise Stale("That is what it says now.")
        before = copy(note)
        if version.title != note.title:
            links.before_rename(transaction.campaign, "note", note.pk, note.title)
        for name in IN_HISTORY:
            setattr(note, name, getattr(version, name))
        _store(_current(transaction, seat, index), note, version.text, before, shown=version.text)


def share(seat: Seat, note: Note, audience: Audience, readers: Sequence[int] = ()) -> None:
    with write(seat) as transaction:
        note = _fresh(seat, note)
        if not access.may_share(seat, note):
            raise PermissionDenied("Only whoever made a page says who reads it.")
        if note.is_gms and audience == Audience.PRIVATE:
            raise RuleError("A GM’s page is open to all the GMs.")
        players = Seat.objects.filter(
            campaign=transaction.campaign, role=Role.PLAYER, pk__in=readers
        )
        if set(readers) - set(
            Seat.everything.filter(campaign=transaction.campaign).values_list("pk", flat=True)
        ):
            raise RuleError("That is nobody at this table.")
        set_readers(seat, note, audience, list(players.values_list("pk", flat=True)))


def set_readers(seat: Seat, note: Note, audience: Audience, players: Sequence[int] = ()) -> None:
    """Inside a `write`."""
    note.versions.update(for_author=True)
    edit_times.before_sharing(Note.objects.filter(pk=note.pk))
    for follow in extensions.before_sharing:
        follow(seat, Note.objects.filter(pk=note.pk), audience, players)
    note.audience = audience
    note.save(update_fields=["audience"])
    note.readers.set(players if audience == Audience.CHOSEN else ())


def set_deleted(seat: Seat, note: Note, deleted: bool) -> None:
    with write(seat):
        note = _fresh(seat, note, deleted=not deleted)
        if not access.may_delete(seat, note):
            raise PermissionDenied("That page is not yours.")
        note.deleted_at = timezone.now() if deleted else None
        note.save(update_fields=["deleted_at"])
