"""What is in a seat's bin, and what would go with it."""

from collections.abc import Collection
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any

import msgspec
from django.db.models import BigIntegerField, QuerySet
from django.db.models.functions import Coalesce, Length

from campaigns.models import Picture, Seat
from characters.models import Character
from notes import access as notes_access
from notes.pictures import access as library
from rules.wording import counted, listed
from scenes.models import Appearance, Illustration, Scene

Id = Annotated[int, msgspec.Meta(ge=0, le=BigIntegerField.MAX_BIGINT)]


class Sort(StrEnum):
    NOTE = "note"
    CHARACTER = "character"
    SCENE = "scene"
    PICTURE = "picture"  # of a scene
    IMAGE = "image"  # of the library


def contents(seat: Seat) -> dict[Sort, QuerySet[Any]]:
    """A player's has only that player's own, and a GM's no one else's private notes."""
    notes = notes_access.titled(seat, deleted=True).only("title", "page_kind", "deleted_at")
    images = Picture.objects.none() if seat.previewed else library.binned(seat)
    if not seat.is_gm:
        return {Sort.NOTE: notes.filter(author=seat), Sort.IMAGE: images}
    binned = {"deleted_at__isnull": False, "erased_at": None}
    scenes = Scene.objects.filter(campaign=seat.campaign_id)
    pictures = Illustration.everything.filter(scene__in=scenes, **binned)
    characters = Character.everything.filter(campaign=seat.campaign_id, **binned)
    return {
        Sort.NOTE: notes,
        Sort.CHARACTER: characters.filter(is_extra=False),
        Sort.SCENE: Scene.everything.filter(campaign=seat.campaign_id, **binned),
        Sort.PICTURE: pictures.select_related("scene"),
        Sort.IMAGE: images,
    }


class Seen(msgspec.Struct, frozen=True):
    """What a seat was told would go. Whatever has been deleted since, or again, is not of it."""

    ids: dict[Sort, list[Id]]
    until: Annotated[datetime, msgspec.Meta(tz=True)]

    @classmethod
    def of(cls, rows: dict[Sort, QuerySet[Any]]) -> "Seen | None":
        times = {sort: dict(each.values_list("pk", "deleted_at")) for sort, each in rows.items()}
        until = max((at for each in times.values() for at in each.values()), default=None)
        if until is None:
            return None
        return cls({sort: sorted(each) for sort, each in times.items() if each}, until)

    @property
    def counts(self) -> dict[Sort, int]:
        return {sort: len(ids) for sort, ids in self.ids.items()}


def in_words(counts: dict[Sort, int]) -> str:
    return listed(counted(number, sort.value) for sort, number in counts.items() if number)


def extras_of(scenes: Collection[int] | QuerySet[Scene]) -> QuerySet[Character]:
    """Those that went into the bin with these scenes, or before them."""
    cast = Appearance.everything.filter(scene__in=scenes).values("character")
    return Character.everything.filter(pk__in=cast, is_extra=True, deleted_at__isnull=False)


def picture_sizes(seat: Seat, rows: dict[Sort, QuerySet[Any]]) -> list[int]:
    """In bytes, of each picture that only these rows use. A scene's copy shares its pictures."""
    scenes = rows.get(Sort.SCENE, Scene.everything.none())
    characters = rows.get(Sort.CHARACTER, Character.everything.none())
    binned = rows.get(Sort.PICTURE, Illustration.everything.none())
    illustrations = Illustration.everything.filter(scene__campaign=seat.campaign_id, erased_at=None)
    staying = illustrations.exclude(scene__in=scenes).exclude(pk__in=binned.values("pk"))
    lost = {
        *characters.values_list("portrait", flat=True),
        *extras_of(scenes).values_list("portrait", flat=True),
        *illustrations.values_list("picture", flat=True),
    } - {*staying.values_list("picture", flat=True)}
    pictures = Picture.objects.filter(campaign=seat.campaign_id)
    unnamed = pictures.filter(name="").exclude(library.is_in_a_note(seat.campaign_id))
    going = lost & {*unnamed.values_list("pk", flat=True)}
    going |= {*rows.get(Sort.IMAGE, pictures.none()).values_list("pk", flat=True)}
    sizes = pictures.values_list("pk", Length("jpeg") + Coalesce(Length("full"), 0))
    return [size for pk, size in sizes if pk in going]
