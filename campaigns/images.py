"""Pictures are decoded, turned upright and encoded anew, so nothing of the file itself is kept."""

import threading
from contextlib import closing
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from PIL import Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile

from rules.errors import RuleError

MAX_MEGABYTES = 15
MAX_MEGAPIXELS = 50
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
PORTRAIT_SIZE = 384
ILLUSTRATION_SIZE = 1920
TOO_LARGE = f"That picture is over the limit of {MAX_MEGAPIXELS} megapixels."

_one_at_a_time = threading.Lock()


def portrait(upload: UploadedFile) -> bytes:
    """A square JPEG, cut a little above the middle, where faces are."""
    size = (PORTRAIT_SIZE, PORTRAIT_SIZE)
    return _encoded(ImageOps.fit(_upright(upload, size), size, centering=(0.5, 0.35)))


def illustration(upload: UploadedFile) -> bytes:
    """The whole picture as a JPEG, no larger than a TV needs."""
    size = (ILLUSTRATION_SIZE, ILLUSTRATION_SIZE)
    picture = _upright(upload, size)
    picture.thumbnail(size)
    return _encoded(picture)


def vetted(data: bytes) -> bytes:
    """A picture from an archive. One that is as Countup makes them loses no more quality."""
    upload = SimpleUploadedFile("picture", data)
    fresh = illustration(upload)
    with Image.open(BytesIO(data)) as opened:
        bare = isinstance(opened, JpegImageFile) and [name for name, _ in opened.applist] == [
            "APP0"
        ]
        small = max(opened.size) <= ILLUSTRATION_SIZE
    return data if bare and small and data.find(b"\xff\xd9") == len(data) - 2 else fresh


def _upright(upload: UploadedFile, size: tuple[int, int]) -> Image.Image:
    if (upload.size or 0) > MAX_MEGABYTES * 2**20:
        raise RuleError(f"That file is over the limit of {MAX_MEGABYTES} MB.", "picture")
    try:
        with _one_at_a_time, closing(Image.open(upload, formats=FORMATS)) as opened:
            if opened.width * opened.height > MAX_MEGAPIXELS * 10**6:
                raise RuleError(TOO_LARGE, "picture")
            opened.draft("RGB", size)
            # Made small before it is copied, because at the limit one copy is 200 MB.
            picture = opened if opened.mode in ("RGB", "RGBA", "L") else opened.convert("RGBA")
            picture = picture.reduce(max(1, min(picture.size) // max(size)))
            picture.info["exif"] = opened.getexif().tobytes()
            return ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise RuleError(TOO_LARGE, "picture") from None
    except (OSError, ValueError, SyntaxError):
        raise RuleError(
            "That file is damaged, or is not a JPEG, PNG, WebP, GIF or AVIF picture.", "picture"
        ) from None


def _encoded(picture: Image.Image) -> bytes:
    flat = Image.new("RGB", picture.size, "white")
    flat.paste(picture, mask=picture)
    encoded = BytesIO()
    flat.save(encoded, "JPEG", quality=85)
    return encoded.getvalue()
