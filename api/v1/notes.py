"""The world's pages, and the relations between those and people."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Literal

from django.core.exceptions import PermissionDenied
from django.db.transaction import atomic
from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import Field

from api.shapes import picture_address
from api.v1.basics import (
    Body,
    Id,
    LongText,
    PageOf,
    Paging,
    Words,
    answers,
    as_a_form_would,
    line,
    one_of,
    paged,
    seat_for,
)
from api.v1.texts import check_text
from campaigns.errors import Stale
from campaigns.history.transaction import write
from campaigns.models import Seat
from notes import access, actions, for_chat, passages
from notes.forms import MAX_TAGS, TagsField
from notes.links import LinkIndex
from notes.models import Audience, PageKind
from notes.models import Note as NoteRow
from people.ends import End
from people.network import Network, Tie
from rules.errors import RuleError
from world.cards import HAS_COVER, seen_part
from world.outline import Outline, outline_for
from world.progress import Progress

router = Router(tags=["Notes"])

Kind = Annotated[PageKind, Field(strict=False)]


@dataclass(frozen=True)
class Thread:
    status: str
    done: int
    total: int


@dataclass(frozen=True, kw_only=True)
class Note:
    """`author` is null for the GMs' own. `parent` is the nearest that you may read."""

    id: int
    title: str
    kind: PageKind
    subtitle: str
    parent: int | None
    audience: Audience
    author: str | None
    tags: list[str]
    cover: str | None
    thread: Thread | None
    edited_at: datetime


@dataclass(frozen=True, kw_only=True)
class NoteInFull(Note):
    """`markdown` is as it reads, without secrets. `text` and `stamp` are for its editors."""

    markdown: str
    text: str | None
    stamp: str | None


@dataclass(frozen=True)
class RelationEnd:
    """`kind` is character or note."""

    kind: str
    id: int
    name: str


@dataclass(frozen=True)
class Relation:
    """It reads "source, label, target"."""

    source: RelationEnd
    label: str
    target: RelationEnd
    is_secret: bool


class NoteChange(Body):
    """What is left out stays as it is."""

    title: Words | None = None
    text: LongText | None = None
    tags: Annotated[list[Words], Field(max_length=MAX_TAGS)] | None = None
    kind: Kind | None = None
    parent: Id | None = Field(None, description="Null puts it at the top")
    audience: Literal["private", "gm", "everyone"] | None = None
    stamp: Words | None = Field(
        None, description="Of the text that you read. If there is a newer, you get 409"
    )
    confirm: bool = Field(False, description="Save it though a secret may show")


class NewNote(NoteChange):
    """With no `audience` it is the GMs' alone, or the player's."""

    title: Words


def _rows(seat: Seat) -> Any:
    notes = access.titled(seat).defer("folded", "folded_secrets").select_related("author")
    return notes.annotate(has_cover=HAS_COVER).order_by("pk")


def _outline(seat: Seat, outline: Outline, row: NoteRow) -> dict[str, Any]:
    is_thread = row.page_kind == PageKind.THREAD
    return {
        "id": row.pk,
        "title": row.title,
        "kind": PageKind(row.page_kind),
        "subtitle": seen_part(seat, row, row.subtitle).strip(),
        "parent": outline.nodes[row.pk].parent,
        "audience": Audience(row.audience),
        "author": row.author.name if row.author else None,
        "tags": row.tags,
        "cover": picture_address(row.campaign_id, vars(row)["has_cover"] and row.cover_id),
        "thread": Thread(*Progress.of(seat, row.status, row.steps)) if is_thread else None,
        "edited_at": row.edited_at if seat.is_gm else row.public_edited_at,
    }


@router.get("/{int:campaign_id}/notes", response=answers(PageOf[Note]))
def list_notes(
    request: HttpRequest, campaign_id: int, paging: Query[Paging], kind: PageKind | None = None
) -> Any:
    seat = seat_for(request, campaign_id)
    rows = _rows(seat).defer("text")
    outline = outline_for(seat)
    return paged(
        rows.filter(page_kind=kind) if kind else rows,
        paging,
        lambda page: [Note(**_outline(seat, outline, row)) for row in page],
    )


@router.get("/{int:campaign_id}/notes/{int:note_id}", response=answers(NoteInFull))
def get_note(request: HttpRequest, campaign_id: int, note_id: int) -> NoteInFull:
    seat = seat_for(request, campaign_id)
    row = one_of(_rows(seat), note_id, "note")
    text = LinkIndex(seat).editable(row) if access.may_edit(seat, row) else None
    return NoteInFull(
        **_outline(seat, outline_for(seat), row),
        markdown=for_chat.markdown_of(for_chat.reader_for(seat), row),
        text=text,
        stamp=None if text is None else actions.stamp(row, text),
    )


def _tags(body: NoteChange) -> list[str] | None:
    if body.tags is None:
        return None
    return list(as_a_form_would(TagsField(required=False), ",".join(body.tags), "tags"))


def _details(body: NoteChange) -> dict[str, Any]:
    kind = {"page_kind": body.kind} if body.kind else {}
    return kind | ({"parent_id": body.parent} if "parent" in body.model_fields_set else {})


def _check_sharing(seat: Seat, note: NoteRow, text: str, body: NoteChange) -> None:
    """A secret that has lost a mark would be read by all, with no page to warn of it."""
    is_opened = body.audience == "everyone" and note.audience != Audience.EVERYONE and note.is_gms
    if is_opened and not body.confirm and (doubts := passages.suspicious(text)):
        raise RuleError(f"Not shared. {doubts[0]} If it is as you mean it, send confirm.", "text")


def _share(seat: Seat, note: NoteRow, body: NoteChange) -> None:
    if body.audience and body.audience != note.audience:
        actions.share(seat, note, Audience(body.audience))


@router.post("/{int:campaign_id}/notes", response=answers(NoteInFull, 201))
def add_note(request: HttpRequest, campaign_id: int, body: NewNote) -> Status[Any]:
    seat = seat_for(request, campaign_id)
    blank = NoteRow(campaign=seat.campaign, author=None if seat.is_gm else seat)
    title = line(body.title, "title", error_messages={"required": "Give the note a title."})
    text = check_text(seat, blank, body.text or "", "text", body.confirm)
    _check_sharing(seat, blank, text, body)
    with atomic():
        with write(seat) as transaction:
            note = actions.add(transaction, seat, title, text, _tags(body) or (), _details(body))
        _share(seat, note, body)
    return Status(201, get_note(request, campaign_id, note.pk))


@router.patch("/{int:campaign_id}/notes/{int:note_id}", response=answers(NoteInFull))
def change_note(
    request: HttpRequest, campaign_id: int, note_id: int, body: NoteChange
) -> NoteInFull:
    """What it said before stays in its history."""
    seat = seat_for(request, campaign_id)
    note = one_of(_rows(seat), note_id, "note")
    if not access.may_edit(seat, note):
        raise PermissionDenied("Only the GM can change that note.")
    shown = LinkIndex(seat).editable(note)
    is_same = body.text in (None, shown)
    text = shown if is_same else check_text(seat, note, body.text or "", "text", body.confirm)
    _check_sharing(seat, note, text, body)
    stamp = actions.stamp(note, shown)
    if not is_same and body.stamp not in (None, stamp):
        raise Stale("The note has been changed since you read it.", "stamp")
    title = None if body.title is None else line(body.title, "title")
    with atomic():
        edit = actions.Edit(text, stamp)
        actions.edit(seat, note, edit, title, _tags(body), details=_details(body))
        _share(seat, note, body)
    return get_note(request, campaign_id, note_id)


@router.delete("/{int:campaign_id}/notes/{int:note_id}", response=answers(None, 204))
def delete_note(request: HttpRequest, campaign_id: int, note_id: int) -> Status[Any]:
    """It goes to the bin."""
    seat = seat_for(request, campaign_id)
    actions.set_deleted(seat, one_of(_rows(seat), note_id, "note"), deleted=True)
    return Status(204, None)


@router.get("/{int:campaign_id}/relations", response=answers(PageOf[Relation]))
def list_relations(request: HttpRequest, campaign_id: int, paging: Query[Paging]) -> Any:
    """By name, since the order in which they were made could tell of secret ones."""
    network = Network(seat_for(request, campaign_id))

    def end_of(end: End) -> RelationEnd:
        return RelationEnd("character" if end.character_id else "note", end.id, network[end].name)

    def shaped(ties: list[Tie]) -> list[Relation]:
        return [Relation(end_of(it.source), it.label, end_of(it.target), it.secret) for it in ties]

    def order(tie: Tie) -> Any:
        return network.in_order(tie.source), tie.label, network.in_order(tie.target)

    return paged(sorted(network.ties, key=order), paging, shaped)
