"""What a task may look up beyond its roller. Each is a function, so most rolls load none of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.sixten.house.rulebook import BOOK, Rulebook
from rules.sixten.repairables import Repairable
from rules.sixten.sheet import Sheet


@dataclass(frozen=True)
class World:
    sheet_of: Callable[[int], Sheet | None] = lambda character: None
    rulebook: Callable[[], Rulebook] = lambda: BOOK
    # With no list to keep it in, a ship's damage goes on the sailor's sheet.
    repairables: Callable[[], Sequence[Repairable]] | None = None
    counts_missiles: bool = False  # or else there is a weapon to throw for every set
