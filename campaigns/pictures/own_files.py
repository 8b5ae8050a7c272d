"""Telling a picture that Countup encoded from any other: it holds its pixels and nothing else."""

import re
from io import BytesIO

from PIL import Image

from campaigns import child_process
from campaigns.pictures.formats import is_webp
from campaigns.pictures.job import Job

JFIF = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00"  # the start, and a header too short for a thumbnail
JFIF_LENGTH = 20
JPEG_TABLES = (b"\xff\xdb", b"\xff\xc0", b"\xff\xc4")  # quantisation, a baseline frame, Huffman
JPEG_MOST_TABLES = 7
JPEG_SCAN = b"\xff\xda"
JPEG_END = b"\xff\xd9"
JPEG_MARKER = re.compile(rb"\xff[^\x00]")
WEBP_CHUNKS = (b"VP8X", b"ALPH", b"VP8 ")


def is_own(data: bytes, max_side: int) -> bool:
    if not (_is_bare_webp(data) if is_webp(data) else _is_bare_jpeg(data)):
        return False
    try:
        with Image.open(BytesIO(data), formats=("JPEG", "WEBP")) as picture:
            if max(picture.size) > max_side:
                return False
            picture.draft(None, (1, 1))
            picture.load()
    except (OSError, EOFError, Image.DecompressionBombError):
        return False
    return True


def _is_bare_jpeg(data: bytes) -> bool:
    if not data.startswith(JFIF):
        return False
    place = JFIF_LENGTH
    for _ in range(JPEG_MOST_TABLES):
        if data.startswith(JPEG_TABLES, place):
            place += 2 + int.from_bytes(data[place + 2 : place + 4], "big")
    if not data.startswith(JPEG_SCAN, place):
        return False
    after_scan = JPEG_MARKER.search(data, place + len(JPEG_SCAN))
    return after_scan is not None and data[after_scan.start() :] == JPEG_END


def _is_bare_webp(data: bytes) -> bool:
    place = 12
    for name in WEBP_CHUNKS:
        if not data.startswith(name, place):
            return False
        length = int.from_bytes(data[place + 4 : place + 8], "little")
        place += 8 + length + length % 2
    return place == len(data)


if __name__ == "__main__":
    child_process.answer(lambda job: is_own(job.data, job.side), Job)
