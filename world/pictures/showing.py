"""The pictures that a seat is shown outside the notes that it can read."""

from collections.abc import Iterable
from typing import Any

from campaigns.models import Seat
from characters.access import known_to
from notes.models import Link, Note, Part
from notes.pictures.access import KIND
from scenes.models import Illustration, Scene


def portraits(seat: Seat) -> Iterable[int]:
    """A GMC is met only with no disguise on. A later one changes nothing here, or it would tell."""
    return known_to(seat).filter(portrait__isnull=False).values_list("portrait", flat=True)


def public_texts(seat: Seat) -> Iterable[Any]:
    texts = Note.objects.filter(
        kind="character", part=Part.PUBLIC, subject__in=known_to(seat).values("pk")
    )
    links = Link.objects.filter(note__in=texts, kind=KIND, secret=False, past=False)
    return links.values_list("target", flat=True)


def scene_pictures(seat: Seat) -> Iterable[int]:
    scenes = Scene.objects.filter(campaign=seat.campaign_id)
    if seat.is_gm:
        return Illustration.objects.filter(scene__in=scenes).values_list("picture", flat=True)
    on_show = scenes.filter(started__isnull=False, picture__isnull=False)
    return on_show.values_list("picture", flat=True)
