"""What a link's card says of its target: nothing that its viewer could not open."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.urls import reverse

from campaigns import backdrops
from campaigns.models import Picture, Seat
from characters.models import Character
from notes import search
from notes.links import LinkIndex
from notes.models import Note, Part
from notes.targets import LinkTarget
from scenes.models import Scene
from world.cards import seen_part


@dataclass(frozen=True)
class Face:
    side: str
    portrait: str = ""
    emblem: str = ""


@dataclass(frozen=True)
class LinkCard:
    target: LinkTarget
    kind: str
    words: str = ""
    cover: str = ""
    face: Face | None = None
    is_secret: bool = False  # the players do not know of it


def of(seat: Seat, kind: str, pk: int) -> LinkCard | None:
    build = {"note": _note, "character": _character, "scene": _scene}.get(kind)
    index = LinkIndex(seat)
    target = index.target(kind, pk)
    return build(index, target) if build and target else None


def _first_words(index: LinkIndex, texts: QuerySet[Note]) -> str:
    found = list(texts.only("gist").order_by("part"))
    gists = search.gists(index, found)
    return next((gists[each.pk] for each in found if gists[each.pk]), "")


def _picture_url(seat: Seat, picture: int | None, backdrop: str) -> str:
    if picture:
        return reverse("small_picture", args=[seat.campaign_id, picture])
    return backdrops.url(seat.campaign, backdrop) if backdrop else ""


def _note(index: LinkIndex, target: LinkTarget) -> LinkCard:
    note = Note.objects.defer("text", "folded", "folded_secrets").get(pk=target.id)
    subtitle = seen_part(index.seat, note, note.subtitle).strip()
    own = [note.cover_id or 0, note.map_id or 0]
    there = set(Picture.objects.filter(pk__in=own, deleted_at=None).values_list("pk", flat=True))
    picture = next((pk for pk in own if pk in there), None)
    return LinkCard(
        target,
        kind=" · ".join(filter(None, (target.label, subtitle))),
        words=search.gists(index, [note])[note.pk],
        cover=_picture_url(index.seat, picture, note.backdrop),
        is_secret=note.is_gms and not note.is_shared,
    )


def _character(index: LinkIndex, target: LinkTarget) -> LinkCard:
    """It is the same while a GMC is in disguise, or it would tell who that is."""
    seat = index.seat
    character = Character.objects.defer("sheet").get(pk=target.id)
    side = "others" if character.is_gmc else "party"
    texts = Note.objects.filter(kind="character", subject=character.pk)
    words = _first_words(index, texts.filter(part=Part.PUBLIC))
    return LinkCard(
        target,
        kind=" · ".join(filter(None, ("Person", character.role))),
        words=words or (_first_words(index, texts) if seat.is_gm else ""),
        face=Face(side, _picture_url(seat, character.portrait_id, ""), character.emblem),
        is_secret=character.is_gmc and not character.met,
    )


def _scene(index: LinkIndex, target: LinkTarget) -> LinkCard:
    scene = Scene.objects.get(pk=target.id)
    texts = Note.objects.filter(kind="scene", subject=scene.pk)
    return LinkCard(
        target,
        kind=f"Scene · {scene.get_status_display()}",
        words=_first_words(index, texts) if index.seat.is_gm else "",
        cover=_picture_url(index.seat, scene.picture_id, scene.backdrop),
        is_secret=not scene.started,
    )
