"""Pictures are decoded, turned upright and encoded anew, so nothing of the file itself is kept.

What comes out is a WebP if anything shows through it, and otherwise a JPEG.
"""

import threading
from collections.abc import Sequence
from io import BytesIO

from django.core.files.uploadedfile import UploadedFile
from PIL import Image

from campaigns import child_process
from campaigns.pictures import formats, own_files
from campaigns.pictures.job import (
    BATCH_CHILD,
    CHECKING_CHILD,
    CHILD,
    LARGE_SIZE,
    Batch,
    Drawn,
    Job,
    too_large,
)
from rules.errors import RuleError

MAX_MEGABYTES = 30
MAX_MEGAPIXELS = 65
FORMATS = tuple(formats.TAKEN)
PORTRAIT_SIZE = 384
ILLUSTRATION_SIZE = LARGE_SIZE
MAP_SIZE = 8000
TOO_LARGE = too_large(MAX_MEGAPIXELS)
CRASHED = (
    "That picture could not be read. The computer that runs Countup may have too little memory "
    "for it: try a smaller one."
)

_one_at_a_time = threading.Lock()
_one_import_at_a_time = threading.Lock()  # so that nobody's upload waits for a vault


def portrait(upload: UploadedFile) -> bytes:
    """A square, cut a little above the middle, where faces are."""
    return _redrawn(upload, PORTRAIT_SIZE, is_square=True)


def illustration(upload: UploadedFile) -> bytes:
    """The whole picture, no larger than a TV needs. Several come at once, so a refusal names it."""
    try:
        return _redrawn(upload, ILLUSTRATION_SIZE, is_square=False)
    except RuleError as error:
        raise RuleError(f"{upload.name}: {error}", error.field) from None


def in_all_sizes(files: Sequence[bytes], longest: int, is_background: bool) -> list[Drawn | str]:
    """In one child. Each file gives its sizes, or else the reason why not."""
    batch = Batch(list(files), longest, MAX_MEGAPIXELS, MAX_MEGABYTES * 2**20, is_background)
    try:
        with _one_import_at_a_time if is_background else _one_at_a_time:
            return child_process.ask(BATCH_CHILD, batch, list[Drawn | str], "picture")
    except (child_process.Crashed, RuleError) as error:
        if len(files) == 1:
            return [str(error) or CRASHED]
    return [in_all_sizes([each], longest, is_background)[0] for each in files]


def measures(data: bytes) -> tuple[int, int]:
    """Of a stored picture. Only its header is read, and a damaged one gives noughts."""
    try:
        with Image.open(BytesIO(data), formats=("JPEG", "WEBP")) as picture:
            return picture.size
    except OSError:
        return 0, 0


def vetted(data: bytes, side: int = ILLUSTRATION_SIZE) -> bytes:
    """A picture from an archive. One that is as Countup makes them loses no more quality."""
    check_size(len(data))
    if _is_own(data, side):
        return data
    return _redrawn(data, side, is_square=False)


def _is_own(data: bytes, side: int) -> bool:
    """A WebP cannot be decoded at a fraction of its size, so a map's is checked in a child."""
    if side <= ILLUSTRATION_SIZE or not formats.is_webp(data):
        return own_files.is_own(data, side)
    job = Job(data, side, False, MAX_MEGAPIXELS)
    try:
        with _one_import_at_a_time:
            return child_process.ask(CHECKING_CHILD, job, bool, "picture")
    except child_process.Crashed:
        raise RuleError(CRASHED, "picture") from None


def suffix(data: bytes) -> str:
    """Of a stored picture."""
    return ".webp" if formats.is_webp(data) else ".jpg"


def content_type(data: bytes) -> str:
    """Of a stored picture."""
    return "image/webp" if formats.is_webp(data) else "image/jpeg"


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise RuleError(f"That file is over the limit of {MAX_MEGABYTES} MB.", "picture")


def _redrawn(source: bytes | UploadedFile, side: int, is_square: bool) -> bytes:
    """An upload stays on disk while it waits for its turn."""
    check_size(len(source))
    with _one_at_a_time:
        data = source if isinstance(source, bytes) else b"".join(source.chunks())
        job = Job(data, side, is_square, MAX_MEGAPIXELS)
        try:
            return child_process.ask(CHILD, job, bytes, "picture")
        except child_process.Crashed:
            raise RuleError(CRASHED, "picture") from None
