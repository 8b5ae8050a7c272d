"""Pictures are decoded, turned upright and encoded anew, so nothing of the file itself is kept.

What comes out is a WebP if anything shows through it, and otherwise a JPEG.
"""

import threading

from django.core.files.uploadedfile import UploadedFile

from campaigns import child_process
from campaigns.pictures import formats, own_files
from campaigns.pictures.job import CHILD, Job, too_large
from rules.errors import RuleError

MAX_MEGABYTES = 30
MAX_MEGAPIXELS = 65
FORMATS = tuple(formats.TAKEN)
PORTRAIT_SIZE = 384
ILLUSTRATION_SIZE = 1920
TOO_LARGE = too_large(MAX_MEGAPIXELS)
CRASHED = (
    "That picture could not be read. The computer that runs Countup may have too little memory "
    "for it: try a smaller one."
)

_one_at_a_time = threading.Lock()


def portrait(upload: UploadedFile) -> bytes:
    """A square, cut a little above the middle, where faces are."""
    return _redrawn(upload, PORTRAIT_SIZE, is_square=True)


def illustration(upload: UploadedFile) -> bytes:
    """The whole picture, no larger than a TV needs. Several come at once, so a refusal names it."""
    try:
        return _redrawn(upload, ILLUSTRATION_SIZE, is_square=False)
    except RuleError as error:
        raise RuleError(f"{upload.name}: {error}", error.field) from None


def vetted(data: bytes) -> bytes:
    """A picture from an archive. One that is as Countup makes them loses no more quality."""
    _check_size(len(data))
    if own_files.is_own(data, ILLUSTRATION_SIZE):
        return data
    return _redrawn(data, ILLUSTRATION_SIZE, is_square=False)


def suffix(data: bytes) -> str:
    """Of a stored picture."""
    return ".webp" if formats.is_webp(data) else ".jpg"


def content_type(data: bytes) -> str:
    """Of a stored picture."""
    return "image/webp" if formats.is_webp(data) else "image/jpeg"


def _check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise RuleError(f"That file is over the limit of {MAX_MEGABYTES} MB.", "picture")


def _redrawn(source: bytes | UploadedFile, side: int, is_square: bool) -> bytes:
    """An upload stays on disk while it waits for its turn."""
    _check_size(len(source))
    with _one_at_a_time:
        data = source if isinstance(source, bytes) else b"".join(source.chunks())
        job = Job(data, side, is_square, MAX_MEGAPIXELS)
        try:
            return child_process.ask(CHILD, job, bytes, "picture")
        except child_process.Crashed:
            raise RuleError(CRASHED, "picture") from None
