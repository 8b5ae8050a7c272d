"""What the server asks of the child that redraws a picture, without loading its libraries."""

import msgspec

CHILD = "campaigns.pictures.redrawing"


class Job(msgspec.Struct, frozen=True):
    data: bytes
    side: int  # of the square, or else the most for either side
    is_square: bool
    max_megapixels: float


def too_large(megapixels: float) -> str:
    return f"That picture is over the limit of {megapixels:g} megapixels."
