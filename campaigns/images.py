"""Pictures are decoded, turned upright and encoded anew, so nothing of the file itself is kept."""

from io import BytesIO

from django.core.files.uploadedfile import UploadedFile
from PIL import Image, ImageOps

from rules.errors import RuleError

MAX_MEGABYTES = 15
MAX_MEGAPIXELS = 50
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
PORTRAIT_SIZE = 384
ILLUSTRATION_SIZE = 1920
TOO_LARGE = f"That picture is over the limit of {MAX_MEGAPIXELS} megapixels."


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


def _upright(upload: UploadedFile, size: tuple[int, int]) -> Image.Image:
    if (upload.size or 0) > MAX_MEGABYTES * 2**20:
        raise RuleError(f"That file is over the limit of {MAX_MEGABYTES} MB.", "picture")
    try:
        with Image.open(upload, formats=FORMATS) as opened:
            if opened.width * opened.height > MAX_MEGAPIXELS * 10**6:
                raise RuleError(TOO_LARGE, "picture")
            opened.draft("RGB", size)
            return ImageOps.exif_transpose(opened).convert("RGBA")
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
