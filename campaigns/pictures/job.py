"""What the server asks of the child that redraws a picture, without loading its libraries."""

import msgspec

CHILD = "campaigns.pictures.redrawing"
BATCH_CHILD = "campaigns.pictures.sizes"
CHECKING_CHILD = "campaigns.pictures.own_files"
SMALL_SIZE = 640
LARGE_SIZE = 1920


class Job(msgspec.Struct, frozen=True):
    data: bytes
    side: int  # of the square, or else the most for either side
    is_square: bool
    max_megapixels: float


def too_large(megapixels: float) -> str:
    return f"That picture is over the limit of {megapixels:g} megapixels."


class Batch(msgspec.Struct, frozen=True):
    """Files for the library, each to be drawn in all its sizes."""

    files: list[bytes]
    longest: int  # the most for either side of the largest size
    max_megapixels: float
    max_bytes: int  # of one size
    is_background: bool = False


class Drawn(msgspec.Struct, frozen=True):
    """A size that would be no different from the large one is None."""

    width: int  # of the largest size
    height: int
    small: bytes | None
    large: bytes
    full: bytes | None
