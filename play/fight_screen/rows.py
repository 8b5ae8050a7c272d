"""A fighter's row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from encounters.moments import BeatMoments, Face, HealthBar

CHIP_PADDING = 3  # in letters
SHORT_NAME = 7  # leaves room for the numbers beside it
LONG_NAME = 13


@dataclass(frozen=True)
class RowChip:
    label: str
    classes: str = ""
    start: int = 0  # the beat from which it holds


@dataclass(frozen=True)
class RowHealth:
    """How a fighter is from beat `start` until beat `end`. A game with no beats has only one."""

    bars: tuple[HealthBar, ...]
    is_down: bool = False
    start: int = 0
    end: int | None = None


@dataclass(frozen=True)
class Mark:
    """A fighter's part in one beat."""

    role: str  # "acts" or "struck"
    start: int
    end: int | None


@dataclass(frozen=True)
class FighterRow:
    face: Face
    health: tuple[RowHealth, ...]
    chips: tuple[RowChip, ...] = ()  # the most telling first, as a crowd has room for few
    is_ready: bool = False
    is_up: bool = False  # it is this fighter's turn
    marks: tuple[Mark, ...] = ()
    has_room_for_word: bool = True  # beside its chips. Its bar says much the same

    @property
    def stem(self) -> str:
        """The name without its number."""
        return self.face.name.removesuffix(self.number).rstrip()

    @property
    def number(self) -> str:
        stem, _, last = self.face.name.rpartition(" ")
        return last if stem and last.isdecimal() else ""

    @property
    def name_classes(self) -> str:
        letters = len(self.face.name)
        length = "short" if letters <= SHORT_NAME else "long" if letters > LONG_NAME else "usual"
        return f"name-{length} has-number" if self.number else f"name-{length}"

    @property
    def is_down(self) -> bool:
        return self.health[-1].is_down


def marked(row: FighterRow, beats: Sequence[BeatMoments]) -> FighterRow:
    marks = tuple(_marks(row.face.id, beats))
    return replace(row, marks=marks) if marks else row


def _marks(fighter: int, beats: Sequence[BeatMoments]) -> Iterator[Mark]:
    for beat in beats:
        if any(each.hurts and each.subject and each.subject.id == fighter for each in beat.moments):
            yield Mark("struck", beat.start, beat.end)
        elif any(each.actor and each.actor.id == fighter for each in beat.moments):
            yield Mark("acts", beat.start, beat.end)


def chips_that_fit(chips: Sequence[RowChip], lines: Sequence[int]) -> tuple[RowChip, ...]:
    """`lines` are in letters. Those that are left out are counted, where there is room for that."""
    if _fit(chips, lines):
        return tuple(chips)
    kept: list[RowChip] = []
    for chip in chips:
        if _fit([*kept, chip], lines):
            kept.append(chip)
    left_out = [chip for chip in chips if chip not in kept]
    if len(kept) > 1 and not _fit([*kept, _count_of(left_out)], lines):
        left_out.append(kept.pop())
    counted = (*kept, _count_of(left_out))
    return counted if _fit(counted, lines) else tuple(kept)


def _count_of(chips: Sequence[RowChip]) -> RowChip:
    return RowChip(f"+{len(chips)}", start=min((chip.start for chip in chips), default=0))


def _fit(chips: Sequence[RowChip], lines: Sequence[int]) -> bool:
    widths = [len(chip.label) + CHIP_PADDING for chip in chips]
    for room in lines:
        while widths and widths[0] <= room:
            room -= widths.pop(0)
    return not widths
