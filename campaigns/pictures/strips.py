"""Working through a picture strip by strip, because at the limit a copy of the whole is 260 MB."""

from collections.abc import Iterator

from PIL import Image

STRIP_PIXELS = 1_000_000

Box = tuple[int, int, int, int]


def strips(picture: Image.Image, box: Box) -> Iterator[tuple[int, Image.Image]]:
    """Each with how far down the box it starts."""
    left, top, right, bottom = box
    rows = max(1, STRIP_PIXELS // (right - left))
    for start in range(top, bottom, rows):
        yield start - top, picture.crop((left, start, right, min(start + rows, bottom)))
