"""Writing, sharing, deleting and restoring notes."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import Truncator

from campaigns.database.prepared import prepared
from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import MAX_ROWS, Role, Seat
from campaigns.search_text import fold
from notes import access, links, markup, passages
from notes.links import LinkIndex
from notes.models import Audience, Note, Part
from rules.errors import RuleError

GIST = 160


@dataclass(frozen=True)
class Edit:
    """A text as it was sent, with the stamp of the one that its editor started from."""

    text: str
    stamp: str


class EditConflict(Stale):
    """Someone else has saved since the editor was opened."""

    def __init__(self, notes: Sequence[Note]) -> None:
        super().__init__("Someone has saved a newer text meanwhile.")
        self.notes = notes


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
    """Inside a `write`."""
    shown = index.editable(note)
    public = passages.public(text) if note.is_gms else text
    note.text = text
    note.version = note.version + 1
    note.edited_at = timezone.now()
    note.edited_by = index.seat
    note.gist = Truncator(" ".join(markup.plain(public[: 10 * GIST]).split())).chars(GIST)
    note.folded = fold(
        " ".join([note.title, *note.tags, markup.as_labelled(public)]).replace("|", " ")
    )
    unseen = [passages.secrets(text), *(it[1] for it in markup.WIKI.finditer(public) if it[2])]
    note.folded_secrets = fold(" ".join(unseen).replace("|", " ")) if note.is_gms else ""
    note.save()
    if "[[" in text or "[[" in shown:
        index.relink(note, shown)
    return note


def add(
    transaction: CampaignTransaction, seat: Seat, title: str, text: str, tags: Sequence[str] = ()
) -> Note:
    """Everything starts as the GM's alone, or the player's."""
    if Note.objects.filter(campaign=transaction.campaign, subject=None).count() >= MAX_ROWS:
        raise RuleError(f"A campaign holds at most {MAX_ROWS:,} notes.")
    note = Note(campaign=transaction.campaign, title=title, tags=list(tags))
    if not seat.is_gm:
        note.author = seat
        note.audience = Audience.PRIVATE
    return store(LinkIndex(seat), note, text)


def create(seat: Seat, title: str, text: str, tags: Sequence[str] = ()) -> Note:
    """The same note sent twice is made once."""
    with write(seat) as transaction:
        twin = access.titled(seat).filter(title=title, text=text, edited_by=seat).first()
        return twin or add(transaction, seat, title, text, tags)


def _fresh(seat: Seat, note: Note, deleted: bool = False) -> Note:
    found = access.titled(seat, deleted).filter(pk=note.pk).first()
    if found is None:
        raise Stale("That note is back already." if deleted else "That note is in the bin.")
    return found


def edit(seat: Seat, note: Note, change: Edit, title: str | None, tags: list[str] | None) -> None:
    """A title or tags that are None stay as they now are."""
    with write(seat) as transaction:
        note = _fresh(seat, note)
        index = LinkIndex(seat)
        if not access.may_edit(seat, note):
            raise PermissionDenied("Only the GM can change that note.")
        if _is_overtaken(note, change, index.editable(note)):
            raise EditConflict([note])
        adds_secret = change.text.count(passages.MARK) > note.text.count(passages.MARK)
        if seat.is_gm and not note.is_gms and adds_secret:
            raise RuleError(
                "This is a player’s note, which keeps no %%secret%%. Put that in one of your own.",
                "text",
            )
        if title and title != note.title:
            links.before_rename(transaction.campaign, "note", note.pk, note.title)
        note.title = title or note.title
        note.tags = note.tags if tags is None else tags
        store(index, note, change.text if _is_touched(change) else note.text)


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


def write_about(seat: Seat, kind: str, pk: int, edits: dict[Part, Edit]) -> None:
    """Inside a `write`. Either all are saved, or none."""
    notes = texts_about(seat.campaign_id, kind, pk, [*edits])
    index = LinkIndex(seat)
    if late := [n for part, n in notes.items() if _is_overtaken(n, edits[part], index.editable(n))]:
        raise EditConflict(late)
    for part, note in notes.items():
        if _is_touched(edits[part]):
            store(index, note, edits[part].text)


def set_about(index: LinkIndex, kind: str, pk: int, text: str, part: Part = Part.NOTES) -> None:
    """Inside a `write`, for what is copied or imported."""
    note = texts_about(index.seat.campaign_id, kind, pk, [part])[part]
    if text != note.text:
        store(index, note, text)


def share(seat: Seat, note: Note, audience: Audience, readers: Sequence[int] = ()) -> None:
    with write(seat) as transaction:
        note = _fresh(seat, note)
        if not access.may_share(seat, note):
            raise PermissionDenied("Only whoever made a note says who reads it.")
        if note.is_gms and audience == Audience.PRIVATE:
            raise RuleError("A GM’s note is open to all the GMs.")
        players = Seat.objects.filter(
            campaign=transaction.campaign, role=Role.PLAYER, pk__in=readers
        )
        if set(readers) - set(
            Seat.everything.filter(campaign=transaction.campaign).values_list("pk", flat=True)
        ):
            raise RuleError("That is nobody at this table.")
        note.audience = audience
        note.save(update_fields=["audience"])
        note.readers.set(players if audience == Audience.CHOSEN else ())


def set_deleted(seat: Seat, note: Note, deleted: bool) -> None:
    with write(seat):
        note = _fresh(seat, note, deleted=not deleted)
        if not access.may_delete(seat, note):
            raise PermissionDenied("That note is not yours.")
        note.deleted_at = timezone.now() if deleted else None
        note.save(update_fields=["deleted_at"])
