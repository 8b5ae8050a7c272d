"""All that `play/screen.html` shows of a fight."""

from collections.abc import Sequence
from dataclasses import dataclass

from encounters.moments import BeatMoments
from play.fight_screen import crowds, middle
from play.fight_screen.crowds import Flank, RowSize
from play.fight_screen.endings import Ending
from play.fight_screen.middle import Opening, StagedBeat
from play.fight_screen.rows import FighterRow, marked
from play.scene_setting import SceneSetting

MIDDLE_WIDTHS = (1000, 850, 700)  # by how many flanks have two columns


@dataclass(frozen=True, kw_only=True)
class FightScreen:
    setting: SceneSetting
    round_name: str
    round_key: str
    shown: int
    left: Flank
    right: Flank
    wide_flanks: int
    opening: Opening
    beats: list[StagedBeat]
    stops: Sequence[str]
    news: Sequence[str]
    ending: Ending | None

    @property
    def first_beat(self) -> int:
        return self.beats[0].start if self.beats else 0


def fight_screen(
    *,
    setting: SceneSetting,
    round_name: str,
    round_key: str,
    rows: Sequence[FighterRow],
    opening: Opening,
    beats: Sequence[BeatMoments] = (),
    stops: Sequence[str] = (),
    news: Sequence[str] = (),
    ending: Ending | None = None,
) -> FightScreen:
    """Everything is as the table may know it.

    A beat's `start` is 1 or more, and rises within one `round_key`: a screen plays a beat's motion
    and sound when that pair is new to it. A game with no replay gives only the latest beat.
    `ending` is for a fight that is decided, but that the GM has not ended.
    """
    left, right = crowds.flanks([marked(row, beats) for row in rows])
    wide_flanks = [left.size, right.size].count(RowSize.DOUBLE)
    width = MIDDLE_WIDTHS[wide_flanks]
    return FightScreen(
        setting=setting,
        round_name=round_name,
        round_key=round_key,
        shown=beats[-1].start if beats else 0,
        left=left,
        right=right,
        wide_flanks=wide_flanks,
        opening=opening,
        beats=[middle.staged(beat, [*stops, *news], width) for beat in beats],
        stops=stops,
        news=news,
        ending=ending,
    )
