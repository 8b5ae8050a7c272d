"""Who may see a picture follows from where it is shown."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

from django.apps import apps
from django.db.models import Exists, Field, OuterRef, Q, QuerySet

from campaigns import extensions
from campaigns.errors import Stale
from campaigns.models import Picture, Role, Seat
from notes.access import readable
from notes.models import Link, Note
from notes.targets import LinkTargets

KIND = "picture"  # of a `Link` that shows one
BYTES = ("small", "jpeg", "full")


def owner(seat: Seat) -> int | None:
    """As with notes, what a GM adds belongs to all the GMs."""
    return None if seat.is_gm else seat.pk


def own(seat: Seat) -> QuerySet[Picture]:
    """Those that the seat may rename and delete, in the bin too."""
    return Picture.objects.filter(campaign=seat.campaign_id, added_by=owner(seat)).defer(*BYTES)


def binned(seat: Seat) -> QuerySet[Picture]:
    """An erased picture has lost its name."""
    return own(seat).filter(deleted_at__isnull=False).exclude(name="")


def links_shown_to(seat: Seat) -> QuerySet[Link]:
    links = Link.objects.filter(kind=KIND, past=False, note__in=readable(seat))
    return links if seat.is_gm else links.filter(secret=False)


def visible(seat: Seat) -> QuerySet[Picture]:
    """Without their bytes. A GM who views the table as a player gets only what is shown."""
    notes = readable(seat)
    shown = [
        links_shown_to(seat).values("target"),
        notes.filter(cover__isnull=False).values("cover"),
        notes.filter(map__isnull=False).values("map"),
        *(find(seat) for find in extensions.pictures_shown),
    ]
    seen = reduce(or_, (Q(pk__in=ids) for ids in shown))
    if seat.role != Role.SCREEN and not seat.previewed:
        seen = Q(added_by=owner(seat)) | seen
    return Picture.objects.filter(seen, campaign=seat.campaign_id, deleted_at=None).defer(*BYTES)


def check_still_there(picture: Picture) -> None:
    """Inside a `write`, for one that was chosen before it."""
    if not Picture.objects.filter(pk=picture.pk, deleted_at=None).exists():
        raise Stale("That picture is no longer in the library.")


def columns() -> list["Field[Any, Any]"]:
    """Every column that names a picture."""
    fields = (each for model in apps.get_models() for each in model._meta.concrete_fields)
    return [each for each in fields if each.related_model is Picture]


def _is_in(fields: Iterable["Field[Any, Any]"]) -> Q:
    rows = (each.model._base_manager.filter(**{each.name: OuterRef("pk")}) for each in fields)
    return reduce(or_, (Q(Exists(each)) for each in rows))


def is_in_a_note(campaign_id: int) -> Q:
    links = Link.objects.filter(note__campaign=campaign_id, kind=KIND, target__isnull=False)
    return Q(pk__in=links.values("target")) | _is_in(it for it in columns() if it.model is Note)


def is_kept(campaign_id: int) -> Q:
    """It has a name, or a row or a text uses it, in the bin or in an earlier version too.

    Any other is there only in case an undo brings it back.
    """
    others = (each for each in columns() if each.model is not Note)
    return ~Q(name="") | is_in_a_note(campaign_id) | _is_in(others)


def library(seat: Seat) -> QuerySet[Picture]:
    return visible(seat).filter(is_kept(seat.campaign_id))


def name_for(seat: Seat, pk: int, name: str, added_by: int | None) -> str:
    """A file's name can give a secret away, so only its owner is told it."""
    return name if name and added_by == owner(seat) else f"picture-{pk}.jpg"


def link_targets(seat: Seat) -> LinkTargets:
    rows = visible(seat).order_by("pk").values_list("pk", "name", "added_by", "width", "height")
    return LinkTargets(
        {pk: name_for(seat, pk, name, added_by) for pk, name, added_by, _, _ in rows},
        lambda _: "picture",
        sizes={pk: (width, height) for pk, _, _, width, height in rows if width},
    )
