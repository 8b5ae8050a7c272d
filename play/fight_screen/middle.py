"""The middle of the screen: who is ready, or what has just happened.

Words never shrink below what can be read across a room, so the art gives way to them. Heights are
in pixels at 1080 lines, and are those of `css/screen_fight.css`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from textwrap import wrap

from encounters.moments import BeatMoments, Face, Moment
from play.fight_screen.crowds import HEIGHT

OTHERS_SHOWN = 3
ART_HEIGHTS = {"large": 500, "medium": 370, "small": 0}
MOST_FACES = 12  # of those who are choosing


@dataclass(frozen=True)
class Chooser:
    face: Face
    progress: str
    is_ready: bool


@dataclass(frozen=True)
class Opening:
    """What shows until something has happened."""

    headline: str
    hint: str = ""
    choosers: tuple[Chooser, ...] = ()

    @property
    def headline_size(self) -> str:
        letters = len(self.headline)
        return "large" if letters <= 22 else "medium" if letters <= 50 else "small"

    @property
    def ready(self) -> int:
        return sum(chooser.is_ready for chooser in self.choosers)

    @property
    def faces(self) -> tuple[Chooser, ...]:
        """Of a crowd, only some of those who are not ready."""
        if len(self.choosers) <= MOST_FACES:
            return self.choosers
        return tuple(each for each in self.choosers if not each.is_ready)[:MOST_FACES]


@dataclass(frozen=True)
class StagedBeat:
    lead: Moment
    others: tuple[Moment, ...]
    untold: int  # how many more there are
    headline_size: str
    art_size: str
    start: int
    end: int | None
    at: int
    says: str


def staged(beat: BeatMoments, notices: Sequence[str], width: int) -> StagedBeat:
    """`notices` show under the last beat."""
    lead, *others = beat.ranked
    shown = _those_that_fit(others, width)
    headline_size, taken = _headline(lead.headline, width)
    if lead.reasons:
        letters = sum(len(str(reason)) + 3 for reason in lead.reasons)
        taken += 36 + 40 * _lines(letters, 16, width - 60)
    if others:
        taken += 88 if len(others) == 1 and len(others[0].headline) < 80 else 106
    if beat.end is None:
        taken += sum(20 + 36 * _lines(len(notice), 15, width - 40) for notice in notices)
    return StagedBeat(
        lead=lead,
        others=tuple(shown),
        untold=len(others) - len(shown),
        headline_size=headline_size,
        art_size=next(
            size for size, height in ART_HEIGHTS.items() if max(0, HEIGHT - taken) >= height
        ),
        start=beat.start,
        end=beat.end,
        at=beat.at,
        says=beat.says,
    )


def _those_that_fit(others: list[Moment], width: int) -> list[Moment]:
    """They stand side by side, each in three lines at most, beside a count of the rest."""
    for number in range(min(len(others), OTHERS_SHOWN), 0, -1):
        room = width if number == len(others) else width - 190
        letters = (room // number - 110) // 13
        if letters > 12 and all(len(wrap(each.headline, letters)) <= 3 for each in others[:number]):
            return others[:number]
    return []


def _headline(words: str, width: int) -> tuple[str, int]:
    """The largest type in which it takes few lines, and its height in that."""
    if _lines(len(words), 38, width) == 1:
        return "large", 96
    if (lines := _lines(len(words), 26, width)) <= 2:
        return "medium", 12 + 56 * lines
    return "small", 12 + 40 * _lines(len(words), 19, width)


def _lines(letters: int, letter_width: int, width: int) -> int:
    return max(1, ceil(letters * letter_width / width))
