"""Size: of a body, between opponents, and of a fire or a falling stone."""

from math import ceil

FEET = 3  # for each Size
FIRST_POUNDS = 50  # for Size 1
MORE_POUNDS = 100  # for each Size after that
DAMAGE_PER_SIZE = 3


def size_of(feet: float = 0, pounds: float = 0) -> int:
    """By the longest measure or the weight, whichever gives more. Any fraction counts."""
    by_length = ceil(feet / FEET) if feet >= FEET else 0
    by_weight = 1 + ceil((pounds - FIRST_POUNDS) / MORE_POUNDS) if pounds >= FIRST_POUNDS else 0
    return max(by_length, by_weight)


def to_hit(attacker: int, defender: int) -> int:
    """A Step for every full 2 Sizes. Where Size changes damage, that is by the opposite."""
    return int((defender - attacker) / 2)


def damage_of(size: int) -> int:
    return DAMAGE_PER_SIZE * size
