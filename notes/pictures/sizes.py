"""A stored picture in each of its sizes. An older one gets its small size when first asked."""

from enum import StrEnum
from io import BytesIO

from PIL import Image

from campaigns import images
from campaigns.database import steps
from campaigns.models import Picture
from campaigns.pictures.job import LARGE_SIZE, SMALL_SIZE


class Size(StrEnum):
    SMALL = "small"
    LARGE = "large"
    FULL = "full"


def _column(picture: Picture, name: str) -> bytes:
    data = Picture.objects.filter(pk=picture.pk).values_list(name, flat=True).first()
    return bytes(data or b"")


def measured(picture: Picture) -> tuple[int, int]:
    """The width and height of its largest size."""
    if not picture.width:
        picture.width, picture.height = images.measures(_column(picture, "jpeg"))
        with steps.or_later():
            Picture.objects.filter(pk=picture.pk).update(width=picture.width, height=picture.height)
    return picture.width, picture.height


def data_of(picture: Picture, size: Size) -> bytes:
    """Where a size would be no different, the large one stands in for it."""
    if size is Size.SMALL and max(measured(picture)) > SMALL_SIZE:
        return _column(picture, "small") or _make_small(picture)
    if size is Size.FULL and max(picture.width, picture.height) > LARGE_SIZE:
        return _column(picture, "full") or _column(picture, "jpeg")
    return _column(picture, "jpeg")


def _make_small(picture: Picture) -> bytes:
    """It needs no child: the large size is Countup's own file, and of a known size."""
    from campaigns.pictures import redrawing  # which most runs of the server never need

    with Image.open(BytesIO(_column(picture, "jpeg")), formats=("JPEG", "WEBP")) as large:
        large.draft(None, (SMALL_SIZE, SMALL_SIZE))
        small = redrawing.encoded(redrawing.shrunk(large, SMALL_SIZE), is_photo=False)
    with steps.or_later():
        Picture.objects.filter(pk=picture.pk).update(small=small)
    return small
