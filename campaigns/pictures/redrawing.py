"""Decodes a picture, scales it, turns it upright and encodes it anew. It runs as a child."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import NamedTuple

from PIL import ExifTags, Image, ImageFilter
from PIL.Image import Resampling, Transpose
from PIL.ImageFile import ImageFile

from campaigns import child_process
from campaigns.pictures import colours, formats
from campaigns.pictures.job import LARGE_SIZE, Job, too_large
from campaigns.pictures.strips import Box, strips
from rules.errors import RuleError

MAX_SIDE = 65_535  # as in a JPEG. Each row of a picture costs time and memory, however short
JPEG_QUALITY = 85
WEBP_QUALITY = 90
PHOTOS = ("JPEG", "MPO", "HEIF")
BLEED = 6  # pixels
FAINT = 15  # an alpha so low that scaling has left it no exact colour
FACE = 0.35  # how much of what a square cuts off comes from the top
NO_HEIC = (
    "That is a HEIC photo, and the library that reads those, pi-heif, is not installed on the "
    "computer that runs Countup. Save it as a JPEG."
)

Size = tuple[int, int]


class Orientation(NamedTuple):
    turn: Transpose | None
    face: tuple[float, float]  # across and down, before it is turned


ORIENTATIONS = {
    1: Orientation(None, (0.5, FACE)),
    2: Orientation(Transpose.FLIP_LEFT_RIGHT, (0.5, FACE)),
    3: Orientation(Transpose.ROTATE_180, (0.5, 1 - FACE)),
    4: Orientation(Transpose.FLIP_TOP_BOTTOM, (0.5, 1 - FACE)),
    5: Orientation(Transpose.TRANSPOSE, (FACE, 0.5)),
    6: Orientation(Transpose.ROTATE_270, (FACE, 0.5)),
    7: Orientation(Transpose.TRANSVERSE, (1 - FACE, 0.5)),
    8: Orientation(Transpose.ROTATE_90, (1 - FACE, 0.5)),
}


class Decoded(NamedTuple):
    picture: Image.Image
    is_photo: bool


def redrawn(job: Job) -> bytes:
    return encoded(*decoded(job))


def decoded(job: Job) -> Decoded:
    """Scaled, upright and in sRGB."""
    with _decoding(job):
        picture = _opened(job)
        size = _size_for(job, picture.size)
        _load(picture, job)
        orientation = _orientation(picture)
        box = _square(picture.size, orientation) if job.is_square else (0, 0, *picture.size)
        if picture.mode == colours.working_mode(picture) and picture.size == size:
            small: Image.Image = picture  # a copy of a map may be 260 MB
        else:
            small = _scaled(picture, box, size)
            picture.close()  # which frees its pixels
        small = colours.in_srgb(small, picture.info)
    upright = small if orientation.turn is None else small.transpose(orientation.turn)
    return Decoded(upright, is_photo=picture.format in PHOTOS)


@contextmanager
def _decoding(job: Job) -> Iterator[None]:
    try:
        yield
    except (RuleError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise RuleError(too_large(job.max_megapixels)) from None
    except Exception:  # each decoder has its own for a damaged file, and lists none
        raise RuleError(f"That file is damaged, or is not a {formats.named()} picture.") from None


def _opened(job: Job) -> ImageFile:
    """Only its header has been read."""
    readable = list(formats.readable())
    if "HEIF" in readable and job.data[4:8] == b"ftyp":
        import pi_heif  # type: ignore[import-untyped]

        pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    elif formats.is_heic(job.data):
        raise RuleError(NO_HEIC)
    elif "HEIF" in readable:
        readable.remove("HEIF")
    picture = Image.open(BytesIO(job.data), formats=readable)
    if picture.width * picture.height > job.max_megapixels * 10**6:
        raise RuleError(too_large(job.max_megapixels))
    if max(picture.size) > MAX_SIDE:
        raise RuleError(f"That picture is over the limit of {MAX_SIDE:,} pixels a side.")
    return picture


def _size_for(job: Job, size: Size) -> Size:
    return (job.side, job.side) if job.is_square else fitted(size, job.side)


def fitted(size: Size, side: int) -> Size:
    scale = min(1, side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _load(picture: ImageFile, job: Job) -> None:
    """The first frame. A large JPEG is decoded at a fraction of its size."""
    if picture.info.get("default_image"):  # a stand-in, for viewers that cannot play the PNG
        picture.seek(1)
    width, height = _size_for(job, picture.size)
    picture.draft(None, (width * 2, height * 2))
    colours.scale_colour_key(picture)
    picture.load()


def _orientation(picture: Image.Image) -> Orientation:
    try:
        return ORIENTATIONS[picture.getexif()[ExifTags.Base.Orientation]]
    except Exception:  # whatever is wrong with the EXIF, the picture is whole
        return ORIENTATIONS[1]


def _square(size: Size, orientation: Orientation) -> Box:
    side = min(size)
    left = round((size[0] - side) * orientation.face[0])
    top = round((size[1] - side) * orientation.face[1])
    return left, top, left + side, top + side


def _scaled(picture: Image.Image, box: Box, size: Size) -> Image.Image:
    left, top, right, bottom = box
    mode = colours.working_mode(picture)
    white = colours.white_of(picture)
    method = _resampling(mode, is_enlarged=size[0] > right - left)
    narrow = Image.new(mode, (size[0], bottom - top))
    for down, strip in strips(picture, box):
        strip = colours.in_eight_bits(strip, mode, white)
        narrow.paste(strip.resize((size[0], strip.height), method), (0, down))
    return narrow if narrow.size == size else narrow.resize(size, method)


def _resampling(mode: str, is_enlarged: bool) -> Resampling:
    """The sharpest overshoots at an edge, which would draw a pale line round a cut-out."""
    if mode != "RGBa":
        return Resampling.LANCZOS
    return Resampling.BILINEAR if is_enlarged else Resampling.HAMMING


def encoded(picture: Image.Image, is_photo: bool, coarser: int = 0) -> bytes:
    """A drawing keeps its colour at full size, or a map's thin red line would turn brown."""
    picture.info.clear()  # or Pillow would write the comment again
    file = BytesIO()
    if picture.mode != "RGBA":
        subsampling = "4:2:0" if is_photo else "4:4:4"
        picture.save(file, "JPEG", quality=JPEG_QUALITY - coarser, subsampling=subsampling)
    elif max(picture.size) > LARGE_SIZE:  # bleeding a whole map would take a gigabyte
        picture.save(file, "WEBP", quality=WEBP_QUALITY - coarser, method=0)
    else:
        _bled(picture).save(file, "WEBP", quality=WEBP_QUALITY - coarser, exact=True)
    return file.getvalue()


def shrunk(picture: Image.Image, side: int) -> Image.Image:
    """A decoded picture, to fit a square."""
    return colours.in_srgb(_scaled(picture, (0, 0, *picture.size), fitted(picture.size, side)), {})


def _bled(picture: Image.Image) -> Image.Image:
    """WebP mixes each pixel's colour with its neighbours', so unseen ones take on what is near."""
    alpha = picture.getchannel("A")
    nearby = picture.convert("RGBa").filter(ImageFilter.BoxBlur(BLEED)).convert("RGBA")
    bled = Image.composite(picture, nearby, alpha.point(lambda value: 255 if value > FAINT else 0))
    bled.putalpha(alpha)
    return bled


if __name__ == "__main__":
    child_process.answer(redrawn, Job)
