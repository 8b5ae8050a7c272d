"""The pictures that a seat is shown outside the notes that it can read."""

from collections.abc import Iterable

from django.db.models import QuerySet

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Seat
from characters.access import known_to
from characters.models import Character
from notes.models import Link, Note, Part
from notes.pictures.access import KIND
from scenes.models import Illustration, Scene
from scenes.visibility import masks_of


def undisguised(seat: Seat) -> QuerySet[Character]:
    """Those whom the seat knows, and knows for who they are."""
    if seat.is_gm:
        return known_to(seat)
    viewpoint = Viewpoint(seat.campaign, is_gm=False)
    ever_masked = seat.campaign.once(masks_of, masks_of, seat.campaign)
    return known_to(seat).exclude(pk__in=[pk for pk in ever_masked if viewpoint.mask(pk)])


def portraits(seat: Seat) -> Iterable[int]:
    return undisguised(seat).filter(portrait__isnull=False).values_list("portrait", flat=True)


def public_texts(seat: Seat) -> Iterable[int]:
    texts = Note.objects.filter(
        kind="character", part=Part.PUBLIC, subject__in=undisguised(seat).values("pk")
    )
    links = Link.objects.filter(note__in=texts, kind=KIND, secret=False, past=False)
    return links.values_list("target", flat=True)


def scene_pictures(seat: Seat) -> Iterable[int]:
    scenes = Scene.objects.filter(campaign=seat.campaign_id)
    if seat.is_gm:
        return Illustration.objects.filter(scene__in=scenes).values_list("picture", flat=True)
    on_show = scenes.filter(started__isnull=False, picture__isnull=False)
    return on_show.values_list("picture", flat=True)
