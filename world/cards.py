"""A page as it stands in a list: its picture, how it begins, and who reads it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef
from django.urls import reverse

from campaigns import backdrops
from campaigns.models import Picture, Seat
from notes import access, passages, search
from notes.links import LinkIndex
from notes.models import Audience, Note, PageKind
from world.outline import Node, Outline
from world.progress import Progress

HAS_COVER = Exists(Picture.objects.filter(pk=OuterRef("cover"), deleted_at=None))


@dataclass(frozen=True)
class Card:
    node: Node
    label: str
    gist: str
    tags: list[str]
    audience: str
    author: str
    cover: str  # its address, if it has one
    inside: int
    progress: Progress | None


def audience_of(seat: Seat, note: Note) -> str:
    """Who else was chosen is none of a reader's business."""
    if note.audience == Audience.CHOSEN and not access.may_share(seat, note):
        return "Shown to you" if not seat.is_gm else Audience.CHOSEN.label
    if note.audience == Audience.GM and not note.is_gms:
        return "For the GM"
    return note.get_audience_display()


def seen_part(seat: Seat, note: Note, text: str) -> str:
    """Of something short that belongs to the note."""
    return passages.public(text) if note.is_gms and not seat.is_gm else text


def label_of(seat: Seat, note: Note) -> str:
    return seen_part(seat, note, note.subtitle).strip() or note.get_page_kind_display()


def subjects_of(seat: Seat, outline: Outline, ids: Sequence[int]) -> list[str]:
    """Each page's own, or else the nearest readable ancestor's, or else the campaign's."""
    lines = [[pk, *(node.id for node in reversed(outline.above(pk)))] for pk in ids]
    notes = Note.objects.filter(pk__in={pk for line in lines for pk in line} or [0])
    subjects = dict(notes.exclude(backdrop="").values_list("pk", "backdrop"))
    usual = seat.campaign.backdrop
    return [next((subjects[pk] for pk in line if pk in subjects), usual) for line in lines]


def backdrops_of(seat: Seat, outline: Outline, ids: Sequence[int]) -> list[str]:
    return [backdrops.url(seat.campaign, each) for each in subjects_of(seat, outline, ids)]


def cards_for(index: LinkIndex, outline: Outline, nodes: Sequence[Node]) -> list[Card]:
    if not nodes:
        return []
    seat = index.seat
    rows = Note.objects.filter(pk__in=[node.id for node in nodes])
    rows = rows.defer("text", "folded", "folded_secrets", "aliases", "properties")
    notes = {it.pk: it for it in rows.select_related("author").annotate(has_cover=HAS_COVER)}
    gists = search.gists(index, list(notes.values()))
    cards = []
    for node in nodes:
        note = notes[node.id]
        is_thread = node.kind == PageKind.THREAD
        cover = [seat.campaign_id, note.cover_id]
        cards.append(
            Card(
                node=node,
                label=label_of(seat, note),
                gist=gists[node.id],
                tags=note.tags,
                audience=audience_of(seat, note),
                author=note.author.name if note.author else "",
                cover=reverse("small_picture", args=cover) if note.has_cover else "",
                inside=outline.count_inside(node.id),
                progress=Progress.of(seat, node.status, note.steps) if is_thread else None,
            )
        )
    return cards
