"""The kinds of picture that are taken, and the two kinds that are stored."""

from importlib.util import find_spec
from typing import NamedTuple


class Format(NamedTuple):
    name: str
    accept: str  # for a file input


# By Pillow's name. A phone's MPO is opened as a JPEG.
TAKEN = {
    "JPEG": Format("JPEG", "image/jpeg,.mpo"),
    "PNG": Format("PNG", "image/png,image/apng"),
    "WEBP": Format("WebP", "image/webp"),
    "GIF": Format("GIF", "image/gif"),
    "AVIF": Format("AVIF", "image/avif,.avif"),
    "HEIF": Format("HEIC", "image/heic,image/heif,.heic,.heif,.hif"),
    "BMP": Format("BMP", "image/bmp"),
    "TIFF": Format("TIFF", "image/tiff"),
}


def readable() -> dict[str, Format]:
    """Some platforms have no pi-heif."""
    return {key: each for key, each in TAKEN.items() if key != "HEIF" or find_spec("pi_heif")}


def named() -> str:
    *others, last = (each.name for each in readable().values())
    return f"{', '.join(others)} or {last}"


def is_heic(data: bytes) -> bool:
    """The brand is among the first few that a file lists."""
    return data[4:8] == b"ftyp" and any(brand in data[8:40] for brand in (b"heic", b"heix"))


def is_webp(data: bytes) -> bool:
    return data[:4] == b"RIFF" and data[8:12] == b"WEBP"
